// Logs go to stderr: JSON lines in pino's shape, or short lines on a terminal. They never hold a
// document or a comment.

export const LEVELS = {
  trace: 10,
  debug: 20,
  info: 30,
  warn: 40,
  error: 50,
  fatal: 60,
  silent: 70,
};
export type Level = keyof typeof LEVELS;

let threshold = LEVELS.info;

export function setLogLevel(level: Level): void {
  threshold = LEVELS[level];
}

/** A line that carries the link, or the cause of a failure, is written at every level. */
export function log(level: Level, msg: string, fields: { url?: string } = {}): void {
  if (LEVELS[level] < threshold && !fields.url && level !== 'error') return;
  const { stderr } = process;
  // A closed stderr must not end a review.
  if (stderr.listenerCount('error') === 0) stderr.on('error', () => {});
  const line = stderr.isTTY
    ? `${msg} ${fields.url ?? ''}`.trimEnd().replace(/\p{Cc}/gu, ' ')
    : JSON.stringify({ level: LEVELS[level], time: Date.now(), pid: process.pid, ...fields, msg });
  stderr.write(`${line}\n`);
}
