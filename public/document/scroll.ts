// A reload comes back to the same line. The browser cannot do that itself, since far sections have no true height yet.
import { state } from '../state.ts';
import { reveal, TOP, topOffset } from './view.ts';

const PLACE = 'contextbridge:scroll';

export function keepScroll(): void {
  const { length } = state.review.text;
  history.scrollRestoration = 'manual';
  try {
    const [of, offset] = JSON.parse(sessionStorage.getItem(PLACE) ?? '[]');
    if (of === length && offset > 0 && scrollY === 0) reveal(offset, TOP);
    addEventListener('pagehide', () =>
      sessionStorage.setItem(
        PLACE,
        JSON.stringify([length, scrollY > 0 && !state.ended ? topOffset() : 0]),
      ),
    );
  } catch {
    // Storage is turned off.
  }
}
