import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { findings } from '../../lib/text/findings.ts';
import { clean } from '../../lib/text/lines.ts';

const folder = join(process.env.CORPUS, 'plans');
const plans = readdirSync(folder)
  .filter((name) => name.endsWith('.md'))
  .map((name) => clean(readFileSync(join(folder, name), 'utf8')));

test('findings are rare in real plans', () => {
  assert.ok(plans.length > 0);
  assert.ok(plans.filter((plan) => findings(plan).length > 0).length <= 3);
});

test('what is planted at the end of a real plan is found', () => {
  for (const plan of plans) {
    const planted = findings(`${plan}\n\n<!-- a -->\u202E \`git push -f\`\n`).filter(
      ({ start }) => start > plan.length,
    );
    assert.deepEqual(
      planted.map(({ rule }) => rule),
      ['html-comment', 'bidi', 'force-push'],
    );
  }
});
