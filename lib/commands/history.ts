// `history`: lists the saved rounds, or reopens one read-only.
import { readSummary, roundFiles, type Saved, type Summary } from '../history/record.ts';
import { earlierFrom, findRound } from '../history/rounds.ts';
import { log } from '../log.ts';
import { print } from '../output.ts';
import { dismissedIn } from '../review/instructions.ts';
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

function asReview(saved: Saved): Review {
  const { summary, docs, unshown, readFrom, general, comments, feedback } = saved;
  const { kind, title, project, agent, verdict, time, round, answeredBy } = summary;
  const said = { verdict, general, comments, feedback, ...dismissedIn(feedback) };
  const record = { ...said, time, round, script: answeredBy === 'script' };
  return { docs, unshown, readFrom, kind, title, project, agent, record };
}

async function reopen(folder: string, id: string, flags: Flags): Promise<unknown> {
  const saved = findRound(folder, id);
  if (!saved) {
    throw new Error(`There is no readable round "${id}" in ${folder}. See contextbridge history.`);
  }
  const { summary, body } = saved;
  if (flags.json) return print(`${JSON.stringify({ ...summary, ...body })}\n`);
  const review = asReview(saved);
  const earlier = summary.follows ? findRound(folder, summary.follows) : undefined;
  const { conduct } = await import('./conduct.ts');
  return conduct({ ...review, ...(earlier && earlierFrom(folder, review, earlier)) }, { flags });
}

export async function run({ args: [id], flags }: Call): Promise<number> {
  const folder = loadSettings(flags).history;
  if (!folder) {
    const places = `in CONTEXTBRIDGE_HISTORY, or as "history" in ${settingsPath()}`;
    throw new Error(`History is off. Name a folder ${places}.`);
  }
  await (id === undefined ? list(folder, flags) : reopen(folder, id, flags));
  return 0;
}
