// With several files, each stands under its name, which stays in view while it is read.
import { printablePath } from '../../lib/review/places.ts';
import { state } from './store.ts';

export const pathOf = (doc: number): string =>
  printablePath(state.review.docs[doc].path ?? 'The input');

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Made by hand, since there may be thousands and none of them changes. */
export function fileFrame(doc: number, body: HTMLElement): HTMLElement {
  const path = pathOf(doc);
  const cut = path.lastIndexOf('/') + 1;
  const folder = element('span', 'folder', path.slice(0, cut));
  const name = element('div', 'name', folder, element('b', '', path.slice(cut)));
  name.title = path;
  const frame = element('div', 'frame', name, body);
  if (!/\S/.test(state.review.docs[doc].text)) body.before(element('p', 'aside', 'It is empty.'));
  frame.role = 'group';
  frame.ariaLabel = path;
  return frame;
}
