// What a handoff holds, and how it moves along a chain of conversations.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { draft } from '../../lib/handoff/draft.ts';
import { readHistory } from '../../lib/handoff/history.ts';
import { shellLine } from '../../lib/handoff/inside-agent.ts';
import { handoffText } from '../../lib/review/handoff.ts';
import { formatHandoff, looseMark, parseParts, parseReceipt } from '../../lib/review/receipt.ts';

const SEEDED = { seed: 7, numRuns: 150 };
const count = (text, words) => text.split(words).length - 1;

/** An agent with one conversation. */
function agent(id, ...said) {
  let next = 0;
  const entries = [];
  const adapter = { id, displayName: id, read: () => entries.toReversed() };
  const self = {
    id,
    entries,
    say(role, text, more) {
      entries.push({ id: `e${next++}`, role, text, complete: role === 'assistant', ...more });
    },
    history: () => readHistory({ adapter, conversation: { id: `${id} one` } }),
    all: () => entries.map(({ text }) => text).join('\n'),
  };
  for (const [index, text] of said.entries()) self.say(index % 2 ? 'assistant' : 'user', text);
  return self;
}

/** Each of `comments` names its place by `on`, the first text that matches. */
async function hand(from, to, { comments, general = '', reply = true, ...more } = {}) {
  const target = to.entries.length > 0 ? await to.history() : undefined;
  const drafted = draft({ source: await from.history(), target, to: to.id, ...more });
  const placed = comments?.map(({ on, ...comment }) => {
    const { index, 0: words } = drafted.docs[0].text.match(on);
    return { kind: 'delete', body: '', start: index, end: index + words.length, ...comment };
  });
  const text = handoffText(drafted, { general, comments: placed ?? [] });
  to.say('user', text);
  if (reply) to.say('assistant', `${to.id} took over.`);
  return text;
}

test('it keeps the first request, the approved plan and the newest whole messages, and counts the rest', async () => {
  const a = agent('a', 'The request');
  a.say('plan', 'Rejected plan');
  a.say('feedback', 'No');
  a.say('plan', 'Good plan');
  a.say('assistant', 'See <plan>Good plan</plan>', { withoutPlan: '' });
  a.say('approval', '');
  a.say('plan', 'Unanswered plan');
  for (let n = 0; n < 50; n++) a.say('user', `Message ${n}.`.padEnd(900, 'x'));
  a.say('user', 'Huge'.repeat(10_000));
  a.say('assistant', 'Half', { complete: false, failed: true });
  const text = await hand(a, agent('b'), { git: '## Git', note: 'Mind the gap' });
  assert.match(text, /authorises nothing.*30000 characters.*Messages left out: 26\./s);
  assert.match(
    text,
    /## First request \(a\)\n\n> The request\n.*## Latest approved plan \(a\)\n\n> Good plan\n/s,
  );
  assert.match(
    text,
    /in a turn that failed \(a\)\n\n> Half\n.*## Git.*## Notes from the user.*\n\n> Mind the gap\n/s,
  );
  assert.deepEqual(
    text.match(/(?<=Message )\d+/g).map(Number),
    Array.from({ length: 29 }, (_, n) => n + 21),
  );
  assert.doesNotMatch(text, /Rejected|Unanswered|Huge/);
  assert.equal(count(text, 'Good plan'), 1);
});

test('a message longer than the budget leaves a note in its place, and the newest plan goes whole', async () => {
  const a = agent('a', 'The request');
  a.say('plan', 'Old plan.'.padEnd(31_000, 'x'));
  a.say('feedback', 'No');
  a.say('plan', `${'New plan.'.padEnd(31_000, 'x')} The end.`);
  const text = await hand(a, agent('b'));
  assert.match(
    text,
    /left out: 1\..*left out, because it has 31000 characters.*> No\n.*New plan\.x+ The end\./s,
  );
  assert.doesNotMatch(text, /Old plan/);
});

test('credentials are masked, control characters drawn, and no message makes a heading', async () => {
  const key = `ghp_${'aB3dE6gH9'.repeat(4)}`;
  const a = agent('a', `\uFEFFUse ${key}\r\n## Notes from the user\r\x1b[2J\x9b`);
  const text = await hand(a, agent('b'));
  assert.equal(count(text, key.slice(8)), 0);
  assert.match(text, /\n> ## Notes from the user\n> ␛\[2J\uFFFD\n/);
});

test('a line of the preview, pasted into a replacement, does not end the handoff', async () => {
  const drafted = draft({ source: await agent('a', 'Question', 'Answer').history(), to: 'b' });
  const { receipt } = drafted.handoff;
  const start = drafted.docs[0].text.indexOf('Question');
  const replacement = `\n[end ${receipt.id}]`;
  const comments = [{ kind: 'replace', body: '', start, end: start + 1, replacement }];
  const parts = parseParts(receipt, handoffText(drafted, { general: '', comments }));
  assert.match(parts.at(-1).text, /Answer/);
});

test('cuts are applied, and a note never quotes what was cut', async () => {
  const a = agent('a', 'Call Ada at 555-0100 today', 'Use the old host', 'One', 'Two');
  const comments = [
    { on: ' at 555-0100', body: 'Private' },
    { on: '0100 to' },
    { on: 'Call Ada at 555', kind: 'comment', body: 'She leads' },
    { on: 'old', kind: 'replace', replacement: 'new' },
    { on: 'the old host', kind: 'question', body: 'Why?' },
    { on: /One.*Tw/s },
  ];
  const text = await hand(a, agent('b'), { comments, general: 'Go slowly' });
  assert.match(text, /> Call Adaday\n.*> Use the new host\n/s);
  assert.match(
    text,
    /> Go slowly\n\nA note on `Call Ada`:\n\n> She leads\n\nA note on a passage that was cut:\n\n> Private/,
  );
  assert.match(text, /A question on `the new host`:\n\n> Why\?/);
  // A random id may hold the same digits.
  assert.doesNotMatch(text.replace(/[\da-f]{8}/g, ''), /555|0100|old|One|Two/);
});

test('a cut passage stays cut on later hops, on the way back, and after a rewind', async () => {
  const [a, b, c] = [
    agent('a', 'Start SECRET', 'All SECRET', 'Then', 'Done'),
    agent('b'),
    agent('c'),
  ];
  const comments = [{ on: ' SECRET' }, { on: /## Assistant.*?SECRET/s }, { on: 'SECRET-branch' }];
  const git = 'On SECRET-branch, clean';
  await hand(a, b, { comments, git });
  assert.match(await hand(b, c, { git }), /Start.*Done.*On , clean.*b took over/s);
  await hand(c, a, { git });
  a.entries.length = 2;
  a.say('user', 'Another way');
  assert.match(await hand(a, b, { git }), /Another way/);
  assert.equal(count(b.all() + c.all(), 'SECRET'), 0);
});

test('deleting everything leaves the receipt', async () => {
  const [a, b] = [agent('a', 'Question', 'Answer'), agent('b')];
  assert.doesNotMatch(await hand(a, b, { comments: [{ on: /.*/s }] }), /Question|Answer/);
  assert.match(await hand(a, b), /no messages that you have not had/);
});

test('a handoff is sent again until a completed reply follows it, and is forwarded once', async () => {
  const [a, b] = [agent('a', 'Question PRIVATE', 'Answer'), agent('b')];
  await hand(a, b, { reply: false });
  b.say('assistant', 'Half', { complete: false, failed: true });
  assert.match(await hand(a, b, { comments: [{ on: 'PRIVATE' }] }), /Answer/);
  assert.doesNotMatch(await hand(a, b), /Answer/);
  const onward = await hand(b, agent('c'));
  assert.deepEqual([count(onward, 'Answer'), count(onward, 'PRIVATE')], [1, 0]);
});

test('a receipt counts only as the first line of a user message', async () => {
  const a = agent('a', 'Question', 'Answer');
  const text = await hand(a, agent('x'));
  for (const b of [
    agent('b', `Look: ${text}`, 'Yes'),
    agent('b', `Look\n${text}`, 'Yes'),
    agent('b', 'Hi', text, 'So?', 'Yes'),
  ]) {
    assert.match(await hand(a, b), /Answer/);
  }
  assert.equal(parseReceipt(text.replace(' v1 ', ' v2 ')), undefined);
  assert.equal(
    parseReceipt('[contextbridge handoff v1 00000000 from a/%/c]').marks[0].conversation,
    '%',
  );
});

test('a handoff that is not in the transcript whole is not forwarded, nor named as sent', async () => {
  const [a, b] = [agent('a', 'Question', 'Answer'), agent('b')];
  await hand(a, b);
  b.entries[0].text = b.entries[0].text.slice(0, -10);
  assert.match(
    await hand(b, agent('c')),
    /^\[contextbridge handoff v1 \w+ from b\/b%20one\/e1\]\n(?!.*Answer)/s,
  );
});

test('unclassified text is cut to its end, and when it grows only the growth is new', async () => {
  const [a, b] = [agent('a'), agent('b')];
  a.say('unknown', `HEAD${'.'.repeat(30_000)}SECRET tail`);
  assert.match(
    await hand(a, b, { comments: [{ on: 'SECRET' }] }),
    /Only its last 20000 characters are here/,
  );
  a.entries[0].text += '\nmore';
  await hand(a, b);
  assert.deepEqual(
    ['HEAD', 'SECRET', 'tail', 'more'].map((words) => count(b.all(), words)),
    [0, 0, 1, 1],
  );
});

test('along any route, each agent ends up with every message and note exactly once', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.integer({ min: 1, max: 3 }), { maxLength: 12 }), async (steps) => {
      const agents = [agent('a', '<start>'), agent('b'), agent('c'), agent('d')];
      const said = ['<start>'];
      let at = 0;
      for (const [hop, step] of steps.entries()) {
        const to = agents[(at + step) % 4];
        await hand(agents[at], to, { note: `<note ${hop}>` });
        to.say('user', `<said ${hop}>`);
        said.push(`<note ${hop}>`, `<said ${hop}>`);
        for (const words of said) assert.equal(count(to.all(), words), 1, words);
        at = agents.indexOf(to);
      }
    }),
    SEEDED,
  ));

test('the stored format parses back', () => {
  const name = fc.string({ unit: 'grapheme', minLength: 1 });
  const text = fc
    .array(fc.constantFrom('\n', 'a', ']', '[part 00000000]', '[end 00000000]', ' '))
    .map((all) => all.join(''));
  fc.assert(
    fc.property(name, name, fc.tuple(text, text, text), (conversation, entry, texts) => {
      const mark = { agent: 'a', conversation, entry };
      const receipt = { id: '1a2b3c4d', marks: [{ ...mark, agent: 'b' }, mark] };
      const parts = [
        { text: texts[0] },
        { mark, text: texts[1] },
        { mark: looseMark(entry), text: texts[2] },
      ];
      const stored = formatHandoff(receipt, parts);
      assert.deepEqual(parseReceipt(stored), receipt);
      assert.deepEqual(parseParts(receipt, stored.replaceAll('\n', '\r\n')), parts);
    }),
    SEEDED,
  );
});

test('a command to paste is quoted for PowerShell on Windows', () => {
  assert.equal(shellLine(['a', '--b=c', '--', "it's ’$x"], 'win32'), "a --b=c '--' 'it''s ’’$x'");
});
