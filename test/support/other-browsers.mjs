// What must work in every browser. Each is driven by another protocol, so it gives these tests a
// tab with { goto, reload, evaluate, type, pressWithControl, drag }, which accepts every prompt.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { selectWords } from './browser.mjs';
import { start, until } from './command.mjs';

const PLAN = `# Plan

Keep the flag off, then keep the flag off.

Cut over on Friday.

\`\`\`js
let a;
\`\`\`
`;

const FEEDBACK = `
## General feedback

> Two deploys.

## Comment (lines 3–3)

\`\`\`
Keep the flag off, then keep the flag off.
\`\`\`

Selected: \`the flag off\` (2nd of 2)

> Turn it on.

## Comment (lines 5–5)

\`\`\`
Cut over on Friday.
\`\`\`

Selected: \`Friday\`

> Half typed, then finished.
`;

const OPENING =
  '# Plan review: changes requested\n\n' +
  'You MUST revise the plan to address both comments and the general feedback. ' +
  'Do not start implementing until it is approved. ' +
  'Run `contextbridge plan` again with the revised plan.\n';

/** Runs in the page: describes the button or the box that has this name. */
function describeControl(name) {
  const nameOf = (each) => each.ariaLabel ?? (each.labels[0] ?? each).textContent.trim();
  const controls = [...document.querySelectorAll('button, textarea')];
  const control = controls.find((each) => nameOf(each) === name && each.offsetHeight > 0);
  if (!control) return null;
  const { left, top, width, height } = control.getBoundingClientRect();
  return {
    centre: { x: Math.round(left + width / 2), y: Math.round(top + height / 2) },
    height,
    hiddenHeight: control.scrollHeight - control.clientHeight,
    value: control.value,
    focused: control === document.activeElement,
  };
}

/** Waits for a control of which `wanted` is true, and describes it. */
const control = (tab, name, wanted = () => true) =>
  until(async () => {
    const found = await tab.evaluate(describeControl, name);
    return found && wanted(found) && found;
  }, `"${name}" with ${wanted}`);

const focused = (tab, name) => control(tab, name, (box) => box.focused);

/** Waits until the control has stopped moving, and clicks it. */
export async function click(tab, name) {
  let last;
  const { centre } = await control(tab, name, (found) => {
    const still = last?.x === found.centre.x && last?.y === found.centre.y;
    last = found.centre;
    return still;
  });
  await tab.drag(centre, centre);
}

const loaded = (tab) =>
  until(() => tab.evaluate(() => !!document.querySelector('main[aria-busy="false"]')));

/** Starts `plan` on a text and shows it in the tab. Gives what `start` gives. */
export async function reviewIn(t, tab, text) {
  const command = start(t, ['plan'], { input: text });
  await tab.goto(await command.link);
  await loaded(tab);
  return command;
}

/** Drags the mouse over the nth place where the document shows `words`, and opens a comment. */
export async function commentOn(tab, words, nth = 1) {
  const { left, right, top, height } = await tab.evaluate(selectWords, [words, nth]);
  await tab.evaluate(() => getSelection().removeAllRanges());
  const y = Math.round(top + height / 2);
  await tab.drag({ x: Math.ceil(left), y }, { x: Math.floor(right), y });
  await control(tab, 'Comment');
  await tab.type('c');
  await focused(tab, 'Comment');
}

async function assertGrows(tab, name) {
  const { height } = await focused(tab, name);
  const text = 'a\nb\nc\nd\ne\nf\ng\nh';
  await tab.type(text);
  const filled = await control(tab, name, (box) => box.value === text);
  assert.ok(filled.height > height, `${name} is still ${height} px high.`);
  assert.ok(filled.hiddenHeight <= 1, `${name} hides ${filled.hiddenHeight} px of its text.`);
}

/** `openTab(t)` gives a tab in a browser that ends with the test. */
export function testLoopIn(browser, openTab) {
  test(`the loop in ${browser}: select, comment, reload, request changes`, async (t) => {
    const tab = await openTab(t);
    const { done } = await reviewIn(t, tab, PLAN);
    await commentOn(tab, 'the flag off', 2);
    await tab.type('Turn it on.');
    await tab.pressWithControl('Enter');
    await click(tab, 'General feedback');
    await tab.type('Two deploys.');
    await commentOn(tab, 'Friday');
    await tab.type('Half typ');

    await tab.reload();
    await loaded(tab);
    await control(tab, 'Comment', (box) => box.value === 'Half typ');
    await click(tab, 'Comment');
    await tab.type('ed, then finished.');
    await tab.pressWithControl('Enter');
    await click(tab, 'Request changes');

    const { code, stdout } = await done;
    assert.equal(stdout, OPENING + FEEDBACK);
    assert.equal(code, 0);
    const heading = () => document.querySelector('h1').textContent;
    await until(async () => (await tab.evaluate(heading)) === 'Changes requested');
  });

  test(`in ${browser} the boxes grow with their text`, async (t) => {
    const tab = await openTab(t);
    await reviewIn(t, tab, PLAN);
    await click(tab, 'General feedback');
    await assertGrows(tab, 'General feedback');
    await commentOn(tab, 'Friday');
    await assertGrows(tab, 'Comment');
  });
}
