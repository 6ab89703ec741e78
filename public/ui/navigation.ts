// Jumps within the review. Back returns from one, and a reload comes back to the same line.

import { firstCallOf, offsetNamed } from '../markdown/anchors.ts';
import type { Target } from '../model/links.ts';
import { AIR, readingLine } from '../viewer/screen.ts';
import { keepingPlace, placeBelow, reveal, viewerOf } from './documents.ts';
import { announce, toast } from './status.ts';
import { state, update } from './store.ts';
import { recall, remember } from './tab.ts';

const RESTING = 150;

/** Set while the page has moved since its place was remembered. */
let resting: number | undefined;

function rememberPlace(): void {
  clearTimeout(resting);
  resting = undefined;
  if (state.isClosed) return;
  const { doc, start } = placeBelow();
  const focused = document.activeElement;
  const box = focused instanceof HTMLTextAreaElement ? focused.ariaLabel : undefined;
  remember({ top: scrollY > 0 ? { doc, offset: start } : undefined, box: box ?? undefined });
}

function rememberAtRest(): void {
  clearTimeout(resting);
  resting = setTimeout(rememberPlace, RESTING);
}

/** Where the last jump left the page. The last headings cannot reach the top of the window. */
let jumpedTo: number | undefined;

/** Keeps track of the file and the heading that are being read. */
export function followScroll(): void {
  if (scrollY === jumpedTo) return;
  jumpedTo = undefined;
  const { doc, start } = placeBelow(readingLine() + AIR);
  const heading = viewerOf(doc).parsed.headingAt(start);
  if (doc !== state.doc || heading !== state.heading) update({ doc, heading });
}

function goTo(doc: number, start: number): void {
  if (doc === 0 && start === 0) scrollTo(0, 0);
  else reveal({ doc, start }, readingLine());
  jumpedTo = scrollY;
  const heading = viewerOf(doc).parsed.headingAt(start);
  const drawer = state.drawer === 'outline' ? undefined : state.drawer;
  update({ doc, heading, drawer, picked: undefined });
}

export function jumpTo(doc: number, start: number): void {
  if (resting) rememberPlace();
  history.pushState(history.state, '');
  goTo(doc, start);
  rememberAtRest();
}

export function followLink({ doc, fragment }: Target): void {
  const { text } = state.review.docs[doc];
  const { parsed, lines } = viewerOf(doc);
  const line = Number(/^L(\d+)/.exec(fragment)?.[1]);
  const start = offsetNamed(text, parsed, fragment) ?? lines.span(line).start;
  if (start === undefined) toast('The document has no such heading or anchor.');
  if (start !== undefined || doc !== state.doc) jumpTo(doc, start ?? 0);
}

/** A footnote may have several calls, and its return leads to the one that was followed. */
let followed: { doc: number; name: string; from: number } | undefined;

export function goToFootnote(doc: number, name: string, from: number): void {
  followed = { doc, name, from };
  jumpTo(doc, viewerOf(doc).parsed.footnoteAt(name) ?? 0);
}

export function returnFromFootnote(doc: number, name: string): void {
  const { text } = state.review.docs[doc];
  const from = followed?.doc === doc && followed.name === name ? followed.from : undefined;
  const start = from ?? firstCallOf(text, viewerOf(doc).parsed, name);
  if (start === undefined) toast('Nothing refers to this footnote.');
  else jumpTo(doc, start);
}

export function stepFile(by: 1 | -1): void {
  const doc = state.doc + by;
  if (!state.review.docs[doc]) return;
  goTo(doc, 0);
  announce(`File ${doc + 1} of ${state.review.docs.length}.`);
}

/** The browser's own animated scroll would be cut short by the sections drawn on the way. */
export function goToEdge(edge: 'start' | 'end'): void {
  const doc = state.review.docs.length - 1;
  const start = Math.max(0, state.review.docs[doc].text.trimEnd().length - 1);
  if (edge === 'start') scrollTo(0, 0);
  else reveal({ doc, start }, innerHeight * 0.6);
}

export const hasMarkdown = (): boolean => state.review.docs.some(({ lang }) => !lang);

export function toggleSource(): void {
  if (!hasMarkdown()) return;
  keepingPlace(() => update({ asSource: !state.asSource }));
  remember({ asSource: state.asSource });
  announce(state.asSource ? 'Showing the source.' : 'Showing the rendered text.');
}

export function keepPlace(): void {
  // The browser cannot come back to the same line itself: far sections have no true height yet.
  history.scrollRestoration = 'manual';
  addEventListener('scroll', rememberAtRest);
  addEventListener('focusin', rememberAtRest);
  addEventListener('beforeunload', rememberPlace);
  addEventListener('popstate', () => {
    clearTimeout(resting);
    const { doc = 0, offset = 0 } = recall().top ?? {};
    if (!state.isClosed) goTo(doc, offset);
  });
}
