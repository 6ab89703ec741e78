// Gemini CLI blanks the variables that lead to the desktop for every command that it runs, so no
// browser would open. On Linux, the process that blanked them still has them.
import { readFileSync } from 'node:fs';

const VARIABLES = ['DISPLAY', 'DBUS_SESSION_BUS_ADDRESS'];

/** The blanked variables, with their values in the nearest ancestor whose DISPLAY is not blank. */
export function desktopVariables(): Record<string, string> {
  if (!process.env.GEMINI_CLI || process.env.DISPLAY !== '') return {};
  try {
    let pid = process.ppid;
    while (environmentOf(pid).get('DISPLAY') === '') pid = parentOf(pid);
    const inherited = [...environmentOf(pid)];
    return Object.fromEntries(inherited.filter(([name]) => VARIABLES.includes(name)));
  } catch {
    // There is no /proc, or that process is not ours to read.
    return {};
  }
}

function environmentOf(pid: number): Map<string, string> {
  const entries = readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0');
  return new Map(entries.map((entry) => entry.split(/=(.*)/s, 2) as [string, string]));
}

function parentOf(pid: number): number {
  return Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
}
