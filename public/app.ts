// The entry point: gets the review, draws the first screen, and then starts everything else.
import { render } from 'lit-html';
import { linesOf } from '../lib/review/lines.ts';
import type { Finding, Served } from '../lib/review/types.ts';
import { projectName } from './chrome/bar.ts';
import { onKey } from './chrome/keys.ts';
import { measure, renderPage } from './chrome/page.ts';
import { notice } from './chrome/verdict.ts';
import { hasFeedback } from './comments/actions.ts';
import { redraw } from './document/loads.ts';
import { main } from './document/places.ts';
import { listenToPointer } from './document/pointer.ts';
import { afterPaint, drawAll, forgetTrees, reveal, show, TOP, topOffset } from './document/view.ts';
import { parseDocument } from './markdown/document.ts';
import { loadEntities } from './markdown/entity.ts';
import { titleOf } from './markdown/headings.ts';
import type { Comparison } from './rounds/compare.ts';
import { hold, loadReview } from './session.ts';
import { onUpdate, say, state, update } from './state.ts';
import { inWorker } from './worker.ts';

function nameTab(): void {
  const { review, parsed } = state;
  const heading = parsed.headings[0] && titleOf(review.text, parsed.headings[0]);
  document.title = `${heading || review.title || 'Review'} · ${projectName()}`;
}

async function compareRounds({ previous, text, lang }: Served): Promise<void> {
  const comparison = await inWorker<Comparison>('changes.js', { previous, text, code: !!lang });
  update({ comparison, showChanges: comparison.extent !== 'rewritten' });
}

async function stayConnected(): Promise<void> {
  const drafts = state.review.record ? undefined : state.later?.keepDrafts();
  const clear = async (): Promise<void> => (await drafts)?.();
  onUpdate(() => state.ended && clear());
  addEventListener(
    'beforeunload',
    (event) => state.gone && !state.ended && !state.review.record && hasFeedback() && event.preventDefault(),
  );
  await hold((gone) => gone !== state.gone && update({ gone }));
  await clear();
}

/** A reload comes back to the same line. */
function keepScroll(): void {
  const place = `#${state.review.text.length}`;
  if (history.state?.place === place && history.state.offset > 0) reveal(history.state.offset, TOP);
  history.scrollRestoration = 'manual';
  addEventListener(
    'scrollend',
    () => state.ended || history.replaceState({ place, offset: scrollY > 0 ? topOffset() : 0 }, ''),
  );
}

async function start(review: Served): Promise<void> {
  const { text, lang, record } = review;
  const failed = (what: string) => (): void => say(`The page could not ${what}.`, { toast: true });
  if (review.previous) compareRounds(review).catch(failed('compare the rounds'));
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
  new ResizeObserver(measure).observe(main);

  await afterPaint();
  document.head.append(Object.assign(document.createElement('link'), { rel: 'stylesheet', href: 'later.css' }));
  const later = await import('./later.ts').catch(failed('load all of itself'));
  if (later) update({ later });
  stayConnected();

  await shown;
  nameTab();
  keepScroll();
  state.later?.listHeadings();
  inWorker<Finding[]>('findings.js', text).then(
    (findings) => findings.length > 0 && update({ findings }),
    failed('look for hidden text'),
  );
  if (!lang && (await loadEntities(text))) {
    forgetTrees();
    redraw();
  }
}

loadReview((why) => render(notice('No review to show', why), document.body)).then((review) => review && start(review));
