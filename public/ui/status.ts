// Short messages: read out to assistive technology, and perhaps shown for a while.
import { state, update } from './store.ts';

const SHOWN_FOR = 5000;

function tell(text: string, isToast: boolean): void {
  const status = { text, isToast };
  update({ status });
  setTimeout(() => state.status === status && update({ status: undefined }), SHOWN_FOR);
}

export const announce = (text: string): void => tell(text, false);

export const toast = (text: string): void => tell(text, true);

export const reportFailure = (what: string) => (): void => toast(`The page could not ${what}.`);
