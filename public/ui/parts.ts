// The page's parts by id. A selector would search the whole document, which may be very large.

type Part = 'margin' | 'cards' | 'outline' | 'verdicts' | 'offer' | 'dialog' | 'dock';

export const part = (id: Part): HTMLElement | null => document.getElementById(id);

/** Gives whether that took the focus. What is hidden does not. */
export function focusIn(id: Part, selector: string): boolean {
  const element = part(id)?.querySelector<HTMLElement>(selector);
  element?.focus({ preventScroll: true });
  return element === document.activeElement;
}

/** The box of whichever editor is open. */
export const focusEditor = (): boolean =>
  focusIn('dock', 'textarea') || focusIn('margin', '.editor textarea');

export const focusGeneral = (): boolean => focusIn('margin', '.general textarea');

export const narrow = matchMedia('(width < 900px)');

/** The parts that load after the first screen draw themselves into these. */
export const sidebar = Object.assign(document.createElement('div'), { className: 'sidebar' });
export const overlay = document.createElement('div');
export const dock = Object.assign(document.createElement('div'), { id: 'dock' });
export const blockTools = Object.assign(document.createElement('div'), {
  className: 'block-tools',
  hidden: true,
});
