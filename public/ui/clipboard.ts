// Copies text, and says whether it could.
import { toast } from './status.ts';

export async function copy(text: string, what: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied.`);
    return true;
  } catch {
    toast('This browser does not allow copying here. Select the text instead.');
    return false;
  }
}
