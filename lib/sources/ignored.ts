// Asks git which files of a folder it ignores.
import { git, PATIENCE_SECONDS } from '../system/git.ts';

/**
 * What git ignores in a folder, as in `notes.log` and `build/`. Gives nothing if git is missing,
 * cannot read the repository, or ignores the folder as a whole.
 */
export async function ignoredIn(root: string, folder: string): Promise<Set<string> | undefined> {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  try {
    const ignored = new Set((await git(root, folder, args)).split('\0'));
    return ignored.has('./') ? undefined : ignored;
  } catch (error) {
    if (!(error as { timedOut?: boolean }).timedOut) return undefined;
    throw new Error(`git did not say within ${PATIENCE_SECONDS} seconds which files it ignores.`);
  }
}
