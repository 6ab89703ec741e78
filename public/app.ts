// The entry point: gets the review, draws the first screen, and then starts everything else.
import { render } from 'lit-html';
import type { Finding, Round, Served } from '../lib/review/types.ts';
import { linesOf } from '../lib/text/lines.ts';
import { projectName } from './chrome/bar.ts';
import { onKey } from './chrome/keys.ts';
import { measure, renderPage } from './chrome/page.ts';
import { notice } from './chrome/verdict.ts';
import { hasFeedback } from './comments/actions.ts';
import { redraw } from './document/loads.ts';
import { main } from './document/places.ts';
import { listenToPointer } from './document/pointer.ts';
import { drawAll, firstScreen, forgetTrees, show } from './document/view.ts';
import { parseDocument } from './markdown/document.ts';
import { loadEntities } from './markdown/entity.ts';
import { titleOf } from './markdown/headings.ts';
import type { Comparison } from './rounds/compare.ts';
import { hold, loadReview, tidyAddress } from './session.ts';
import { onUpdate, type State, say, state, update } from './state.ts';
import { inWorker } from './worker.ts';

const failed = (what: string) => (): void => say(`The page could not ${what}.`, { toast: true });

function nameTab(): void {
  const { review, parsed } = state;
  const heading = parsed.headings[0] && titleOf(review.text, parsed.headings[0]);
  document.title = `${heading || review.title || 'Review'} · ${projectName()}`;
}

/** Up to this length in all, comparing is quicker than drawing the first screen a second time, with its marks. */
const QUICK_TO_COMPARE = 250_000;

let comparing: Promise<void> | undefined;

async function compareRounds({ text, lang }: Served, previous: Round): Promise<void> {
  const input = { previous, text, code: !!lang };
  const opened = (comparison: Comparison): Partial<State> => ({
    comparison,
    showChanges: comparison.extent !== 'rewritten',
  });
  if (text.length + previous.text.length <= QUICK_TO_COMPARE)
    Object.assign(state, opened((await import('./rounds/changes.ts')).compare(input)));
  else
    comparing = inWorker<Comparison>('changes.js', input).then(
      (comparison) => update(opened(comparison)),
      failed('compare the rounds'),
    );
}

async function stayConnected(): Promise<void> {
  const drafts = state.review.record ? undefined : state.later?.keepDrafts();
  const clear = async (): Promise<void> => (await drafts)?.();
  onUpdate(() => state.ended && clear());
  addEventListener(
    'beforeunload',
    (event) =>
      state.gone && !state.ended && !state.review.record && hasFeedback() && event.preventDefault(),
  );
  await hold((gone) => gone !== state.gone && update({ gone }));
  await clear();
}

async function start(review: Served): Promise<void> {
  const { text, lang, record } = review;
  if (review.previous)
    await compareRounds(review, review.previous).catch(failed('compare the rounds'));
  Object.assign(state, { review, lines: linesOf(text), parsed: parseDocument(text, lang) });
  onUpdate(renderPage);
  update({
    general: record?.general ?? '',
    notes: record?.comments.map((comment, index) => ({ ...comment, id: String(index) })) ?? [],
  });
  const shown = show();
  nameTab();
  listenToPointer();
  addEventListener('keydown', onKey);
  addEventListener('beforeprint', drawAll);
  addEventListener('scrollend', measure);
  new ResizeObserver(measure).observe(main);

  await firstScreen;
  tidyAddress();
  const link = Object.assign(document.createElement('link'), {
    rel: 'stylesheet',
    href: 'later.css',
  });
  const styled = new Promise((resolve) =>
    Object.assign(document.head.appendChild(link), { onload: resolve, onerror: resolve }),
  );
  const later = await import('./later.ts').catch(failed('load all of itself'));
  await styled;
  if (later) update({ later });
  stayConnected();

  await shown;
  nameTab();
  state.later?.keepScroll();
  state.later?.listHeadings();
  // Two workers at once would take both cores of a small machine from the page.
  Promise.resolve(comparing)
    .then(() => inWorker<Finding[]>('findings.js', text))
    .then(
      (findings) => findings.length > 0 && update({ findings }),
      failed('look for hidden text'),
    );
  if (!lang && (await loadEntities(text))) {
    forgetTrees();
    redraw();
  }
}

loadReview((why) => render(notice('No review to show', why), document.body)).then(
  (review) => review && start(review),
);
