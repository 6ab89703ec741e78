// The command lines that agents' settings hold for our hook.

/**
 * Gemini CLI and Copilot CLI refuse the plan when a hook exits with 127, as it does if it is not on
 * PATH, and Gemini CLI lets the plan pass when a hook is killed. This makes the exit code 2, a
 * refusal, after a signal, and 0 otherwise. In PowerShell `$?` is true or false, so it gives 0.
 */
const EXIT = '; exit $(($? / 128 * 2))';

/** PowerShell would choose npm's `.ps1` shim, which its default policy refuses to run. */
export const WINDOWS_PROGRAM = 'contextbridge.cmd';

export const guardedHook = (program: string, id: string): string => `${program} hook ${id}${EXIT}`;

/** The same for every form that `install` writes or once wrote, as `contextbridge hook gemini`. */
export const plainHook = (command: string): string =>
  command.replace(EXIT, '').replace(WINDOWS_PROGRAM, 'contextbridge');
