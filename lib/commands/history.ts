// `history`: lists the saved rounds, or reopens one read-only.
import { readSummary, roundFiles, type Summary } from '../history/record.ts';
import { asRound, docsOf, findRound, placed } from '../history/rounds.ts';
import { log } from '../log.ts';
import { print } from '../output.ts';
import type { Review } from '../review/types.ts';
import { loadSettings, settingsPath } from '../settings.ts';
import type { Call, Flags } from './call.ts';

function row({ id, time, verdict, answeredBy, round, project, title }: Summary): string {
  const answer = verdict.replace('_', ' ') + (answeredBy === 'script' ? ' (script)' : '');
  const cells = [
    id,
    `${time.slice(0, 16).replace('T', ' ')} UTC`,
    `round ${round}`,
    answer.padEnd(26),
    project,
    title,
  ];
  // A title is the agent's text, and must not drive the terminal.
  return `${cells.join('  ').replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' ')}\n`;
}

async function list(folder: string, flags: Flags): Promise<void> {
  const rounds = roundFiles(folder).flatMap((name) => readSummary(folder, name) ?? []);
  if (rounds.length === 0) log('info', `No round is saved in ${folder}.`);
  await print(flags.json ? `${JSON.stringify(rounds)}\n` : rounds.map(row).join(''));
}

async function reopen(folder: string, id: string, flags: Flags): Promise<unknown> {
  const saved = findRound(folder, id);
  if (!saved)
    throw new Error(`There is no readable round "${id}" in ${folder}. See contextbridge history.`);
  if (flags.json) return print(`${JSON.stringify(saved)}\n`);
  const { kind, title, project, path, agent, verdict, general, time } = saved;
  const earlier = saved.follows ? findRound(folder, saved.follows) : undefined;
  const record = {
    verdict,
    general,
    comments: placed(saved),
    time,
    script: saved.answeredBy === 'script',
  };
  const review: Review = {
    docs: docsOf(saved),
    kind,
    title,
    project,
    readFrom: path ? [path] : undefined,
    agent,
    record,
    previous: earlier && asRound(earlier),
  };
  return (await import('./conduct.ts')).conduct(review, { flags });
}

export async function run({ args: [id], flags }: Call): Promise<number> {
  const folder = loadSettings(flags).history;
  if (!folder) {
    throw new Error(
      `History is off. Name a folder in CONTEXTBRIDGE_HISTORY, or as "history" in ${settingsPath()}.`,
    );
  }
  await (id === undefined ? list(folder, flags) : reopen(folder, id, flags));
  return 0;
}
