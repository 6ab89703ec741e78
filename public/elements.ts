// The page's parts by id. A selector would search the whole document, which may be very large.

export const part = (
  id: 'margin' | 'cards' | 'outline' | 'verdicts' | 'offer' | 'dialog',
): HTMLElement | null => document.getElementById(id);

export const focusIn = (id: 'margin' | 'verdicts', selector: string): void =>
  part(id)?.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
