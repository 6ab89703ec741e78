// Interleaves a case with its baseline, and prints a row of the table.
import { scoped } from '../support/command.mjs';

export const RUNS = Number(process.env.RUNS ?? 9);

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs the functions in turn, after one round of warming up. Each gives an object of numbers, and gets their medians. */
export async function interleave(functions, runs = RUNS) {
  const samples = functions.map(() => []);
  for (let run = 0; run <= runs; run++) {
    for (const [index, sample] of functions.entries()) samples[index].push(await scoped(sample));
  }
  return samples.map(([first, ...all]) =>
    Object.fromEntries(
      Object.keys(first).map((key) => [key, median(all.map((each) => each[key]))]),
    ),
  );
}

export function heading(title, ...columns) {
  console.log(`\n### ${title}\n\n| ${columns.join(' | ')} |\n|${' --- |'.repeat(columns.length)}`);
}

export const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

export const amount = (value, unit = 'ms') => `${value.toFixed(value < 10 ? 1 : 0)} ${unit}`;

export const verdict = (met) => (met ? '' : ' **missed**');

/** As in "120 ms, 1.71×", marked if the ratio is above its target. */
export function against(value, baseline, target = Number.POSITIVE_INFINITY, unit = 'ms') {
  const ratio = value / baseline;
  return `${amount(value, unit)}, ${ratio.toFixed(2)}×${verdict(ratio <= target)}`;
}
