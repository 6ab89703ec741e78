// The page's model: the draft's actions, what a draft tells the agent, and its move to a new text.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { checkSubmission } from '../../lib/review/submission.ts';
import { cardsOf, stepFrom } from '../../public/model/cards.ts';
import * as model from '../../public/model/draft.ts';
import { restoreFeedback } from '../../public/model/earlier.ts';
import { linkFinder } from '../../public/model/links.ts';
import { compareRounds, moveDraft } from '../../public/model/rounds.ts';
import { submissionOf } from '../../public/model/submission.ts';
import { FUZZ } from '../support/fuzz.mjs';

const TEXT = 'Copy the rows to the new store.\n\nDrop the old table on Friday night.\n';
const DOCS = [{ text: TEXT }];

function on(words, fields, text = TEXT, doc = 0) {
  const start = text.indexOf(words);
  return { id: words, doc, start, end: start + words.length, kind: 'comment', body: '', ...fields };
}

const draftOf = (...notes) => ({ ...model.EMPTY_DRAFT, notes });
const said = (draft) => submissionOf(draft, 'approved').comments;

for (const [name, fields, wanted] of [
  ['an empty note', {}, []],
  ['a blank note', { body: ' \n' }, []],
  ['a Replace that changes nothing', { kind: 'replace' }, []],
  ['such a Replace with a reason', { kind: 'replace', body: 'Why' }, [['comment', 'Why']]],
  ['a replacement under an empty note', { replacement: 'cells' }, [['replace', '']]],
  [
    'one under a note',
    { replacement: 'cells', body: 'Or' },
    [['comment', 'Or\n\nPossible wording: cells']],
  ],
  ['one under a Delete', { kind: 'delete', replacement: 'cells' }, [['delete', '']]],
  [
    'a note on removed words',
    { body: 'Why', removed: { words: 'x', alone: true } },
    [['comment', 'About the removed "x": Why']],
  ],
]) {
  test(`what ${name} tells the agent`, () => {
    const comments = said(draftOf(on('rows', fields)));
    assert.deepEqual(
      comments.map(({ kind, body }) => [kind, body]),
      wanted,
    );
  });
}

test('whatever is done, a word that was saved is in the draft or can be brought back', () => {
  const id = fc.constantFrom('rows', 'store', 'table');
  const action = fc.constantFrom(
    'start',
    'type',
    'clear',
    'save',
    'revert',
    'delete',
    'undo',
    'redo',
  );
  const property = fc.property(fc.array(fc.tuple(action, id), { maxLength: 30 }), (steps) => {
    let draft = model.EMPTY_DRAFT;
    const saved = new Set();
    for (const [index, [name, key]] of steps.entries()) {
      draft = {
        start: () => (model.noteWith(draft, key) ? draft : model.startNote(draft, on(key))),
        type: () => model.changeNote(draft, key, { body: `word ${index}` }),
        clear: () => model.changeNote(draft, key, { body: '' }),
        save: () => model.saveNote(draft, key),
        revert: () => model.revertNote(draft, key),
        delete: () => model.deleteNote(draft, key),
        undo: () => model.undo(draft),
        redo: () => model.redo(draft),
      }[name]();
      for (const note of draft.notes) if (!note.editing) saved.add(note.body);
      checkSubmission(submissionOf(draft, 'approved'), DOCS);
    }
    const forms = [...draft.notes, ...draft.undo, ...draft.redo];
    const held = forms.flatMap(({ body, editing }) => [body, editing?.saved?.body]);
    for (const word of saved) assert.ok(held.includes(word), word);
  });
  fc.assert(property, FUZZ);
});

test('an empty note has a card only where it is edited, and steps wrap around', () => {
  const draft = draftOf(on('table', { body: 'b' }), on('rows'), on('Copy', { body: 'a' }));
  const ids = (editing) => cardsOf(draft, [], editing).map(({ id }) => id);
  assert.deepEqual(
    [ids(), ids('rows')],
    [
      ['Copy', 'table'],
      ['Copy', 'rows', 'table'],
    ],
  );
  const cards = cardsOf(draft, []);
  const from = (by, current) => stepFrom(cards, by, current, on('store'));
  assert.deepEqual([from(1, -1), from(-1, -1), from(1, 1), from(-1, 0)], [1, 0, 0, 1]);
});

test('a draft moves to a changed text, and a note with no place joins the general feedback', () => {
  const draft = draftOf(
    on('rows', { body: 'All?' }),
    on('Friday', { kind: 'replace', replacement: 'Monday' }),
    on('old table', { kind: 'delete' }),
  );
  const text = '# New\n\nDrop the old table on Sunday night.\n';
  const moved = moveDraft(draft, DOCS, [{ text }]);
  assert.deepEqual(
    said(moved).map(({ kind, body, start, end }) => [kind, body, text.slice(start, end)]),
    [
      ['comment', 'Replace: Friday\nWith: Monday', 'Sunday'],
      ['delete', '', 'old table'],
    ],
  );
  assert.equal(moved.general, 'About the earlier "rows": All?');
});

test('rounds pair files by their paths, and tell of those added and removed', () => {
  const before = ['a.md', 'gone.md', 'z.md'].map((path) => ({ path, text: TEXT }));
  const docs = [
    { path: 'new.md', text: TEXT },
    { path: 'z.md', text: TEXT.replace('rows', 'cells') },
    { path: 'a.md', text: TEXT },
  ];
  const comments = [0, 1].map((doc) => on('table', { body: 'Why?' }, TEXT, doc));
  const previous = { number: 1, docs: before, general: '', comments };
  const { files, removed, earlier } = compareRounds({ docs, rounds: [previous] });
  assert.deepEqual(
    files.map(({ extent }) => extent),
    ['added', 'edited', 'identical'],
  );
  assert.deepEqual(removed, [before[1]]);
  assert.deepEqual(
    earlier.map(({ status, place, path }) => [status, place?.doc, path]),
    [
      ['unchanged', 2, 'a.md'],
      ['removed', undefined, 'gone.md'],
    ],
  );
});

test('pasted feedback is taken in once, and a comment on changed text keeps its words', () => {
  const unplaced = [{ kind: 'delete', body: '', quote: 'gone' }];
  const feedback = { general: 'Overall', comments: [on('rows', { body: 'All?' })], unplaced };
  const paste = (draft) => restoreFeedback(draft, feedback, () => String(Math.random()));
  const draft = paste(paste(model.EMPTY_DRAFT));
  assert.equal(draft.notes.length, 1);
  assert.equal(draft.general, 'Overall\n\nAbout the earlier "gone": Delete: gone');
});

test('a link leads to a file of the review, from its own folder or from the project', () => {
  const paths = ['specs/plan.md', 'specs/api/a b#1.md', 'README.md'];
  const find = linkFinder(paths.map((path) => ({ path, text: '' })));
  for (const [from, url, wanted] of [
    [0, 'api/a%20b%231.md#usage', { doc: 1, fragment: 'usage' }],
    [1, '../plan.md', { doc: 0, fragment: '' }],
    [1, '/specs/plan.md?plain=1#L3', { doc: 0, fragment: 'L3' }],
    [0, 'README.md', { doc: 2, fragment: '' }],
    [2, '#top', { doc: 2, fragment: 'top' }],
    [0, 'missing.md', undefined],
    [0, 'https://example.com/specs/plan.md', undefined],
    [0, '//[', undefined],
    [0, '', undefined],
  ]) {
    assert.deepEqual(find(from, url), wanted, url);
  }
});

test('when its block has changed, an edit moves as its small suggestions', () => {
  const edit = {
    kind: 'replace',
    isRewrite: true,
    replacement: TEXT.trim().replace('rows', 'cells'),
  };
  const text = TEXT.replace('Friday', 'Sunday');
  const [moved, more] = said(moveDraft(draftOf(on(TEXT.trim(), edit)), DOCS, [{ text }]));
  const words = text.slice(moved.start, moved.end);
  assert.deepEqual([words, moved.replacement, more], ['rows', 'cells', undefined]);
});

test('a choice whose item has stayed is no unmet request', () => {
  const comments = [on('rows', { body: 'Choose this.' }), on('table', { body: 'Not this.' })];
  const rounds = [{ number: 1, docs: DOCS, general: '', comments }];
  const open = compareRounds({ docs: DOCS, rounds }).earlier.filter(({ isOpen }) => isOpen);
  assert.deepEqual(
    open.map(({ body }) => body),
    ['Not this.'],
  );
});
