import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, comment, review } from '../support/browser.mjs';
import { checkExactness } from '../support/exactness.mjs';

const TRICKY = `---
name: café
---
# Title with \`code\` &amp; \\*escapes\\*

Emoji 😀 and 👩‍👩‍👧 then **注意：**先に保存する, a [link](https://example.com/a "its title") and [ref][r].
Second *line* &lt;b&gt; with <span a="b">HTML</span> and a note[^n].

> quoted **bold
> across** lines
>
> - [x] nested \`a
>   b\` done
>   1. deep שלום עולם

| a \\| b | \`x \\| y\` |
| --- | --- |
| one<br>two | 三 | extra |

-\ttab item

\t\tindented code

\`\`\`py title
def f(x):  # 😀 comment
\treturn "string"
\`\`\`

[r]: /relative 'title'
[^n]: The note's text.`;

for (const [name, text] of Object.entries({
  LF: TRICKY,
  'a BOM and CRLF': `\uFEFF${TRICKY.replaceAll('\n', '\r\n')}\r\n`,
  'lone CRs': TRICKY.replaceAll('\n', '\r'),
})) {
  test(`random selections in tricky markdown come back exactly, with ${name}`, (t) =>
    checkExactness(t, text, 25, name.length));
}

test('an escape or an entity is selected whole, and marks come along with their words', async (t) => {
  const { page, done } = await review(t, 'a \\* b &copy; c\n\n**Goal:** ship `it`\n', {
    args: ['plan', '--json'],
  });
  await page.getByText('©').waitFor();
  for (const words of ['*', 'b ©', 'Goal: ship it', 'Goal']) await comment(page, words, 'x');
  await button(page, 'Approve with notes').click();
  const { comments } = JSON.parse((await done).stdout);
  assert.deepEqual(
    comments.map(({ selected }) => selected),
    ['\\*', 'b &copy;', '**Goal:** ship `it`', 'Goal'],
  );
});
