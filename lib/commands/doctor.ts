// `doctor`: tries what a review needs on this machine, and gives a remedy for each failure.
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, isAbsolute } from 'node:path';
import { BUILT_IN } from '../agents/built-in.ts';
import { MODES } from '../agents/claude/hook.ts';
import type { Adapter } from '../agents/contract.ts';
import { isOnPath } from '../agents/lookup.ts';
import { obstacleTo, SCOPES, statusOf } from '../install/status.ts';
import { print } from '../output.ts';
import { openerFor } from '../server/opener.ts';
import { review } from '../server/review.ts';
import {
  DEFAULTS,
  loadSettings,
  readSettingsFile,
  type Settings,
  settingsPath,
} from '../settings.ts';
import type { Call } from './call.ts';
import { ask, submit } from './submit.ts';

/** After a `warn`, reviews still work. */
interface Outcome {
  status: 'ok' | 'warn' | 'fail';
  detail: string;
  remedy?: string;
}

const ok = (detail: string): Outcome => ({ status: 'ok', detail });
const warn = (detail: string, remedy: string): Outcome => ({ status: 'warn', detail, remedy });
const fail = (detail: string, remedy: string): Outcome => ({ status: 'fail', detail, remedy });

/** Serves a review of its own, loads the page and answers it. It never connects to a proxy. */
async function roundTrip({ host, ports }: Settings, remedy: string): Promise<Outcome> {
  const ending = new AbortController();
  let address = '';
  async function visit(link: string): Promise<void> {
    address = new URL(link).host;
    await ask(link, './');
    await ask(link, 'app.js');
    await submit(link, 'changes_requested', 'A test.');
  }
  try {
    await review(
      { docs: [{ text: 'A test.' }], kind: 'plan', project: process.cwd() },
      {
        settings: { ...DEFAULTS, host, ports },
        open: false,
        allowScript: true,
        signal: ending.signal,
        deliver: async () => {},
        announce: (link) => visit(link).catch((error) => ending.abort(error)),
      },
    );
    return ok(`A review on ${address} was served and answered.`);
  } catch (error) {
    return fail((error as Error).message, remedy);
  }
}

/** A misspelt key is ignored, and "histroy" would leave a team without its record. */
function settingsFile(settings: Settings): Outcome {
  const path = settingsPath();
  const known = Object.keys(settings).map((key) => (key === 'ports' ? 'port' : key));
  const unknown = Object.keys(readSettingsFile(path)).filter((key) => !known.includes(key));
  if (unknown.length > 0) {
    return warn(
      `${path} has keys that mean nothing: ${JSON.stringify(unknown)}.`,
      `Use only ${known.join(', ')}.`,
    );
  }
  const { approvalMode: mode } = settings;
  if (mode && !MODES.includes(mode)) {
    return warn(
      `"approvalMode" is ${JSON.stringify(mode)}, which is ignored.`,
      `Use one of ${MODES.join(', ')}.`,
    );
  }
  return ok(existsSync(path) ? `Read from ${path}.` : `There is no ${path}, and none is needed.`);
}

function opener({ browser }: Settings): Outcome {
  const remedy =
    'Set BROWSER to a browser, or open the logged link yourself. ' +
    '`contextbridge link` prints it again.';
  const [program] = openerFor('', browser) ?? [];
  if (!program) return warn(`BROWSER is "${browser}", so no browser is opened.`, remedy);
  if (!(isAbsolute(program) ? existsSync(program) : isOnPath(program))) {
    return warn(`${program} is not found.`, remedy);
  }
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (program === 'xdg-open' && !DISPLAY && !WAYLAND_DISPLAY) {
    return warn('xdg-open has no display.', remedy);
  }
  return ok(`${program} is there. It was not started.`);
}

function history({ history: folder }: Settings): Outcome {
  if (!folder) return ok('Off.');
  let nearest = folder;
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  try {
    if (!statSync(nearest).isDirectory()) throw new Error(`${nearest} is not a folder`);
    accessSync(nearest, constants.W_OK);
    return ok(`Rounds are saved in ${folder}.`);
  } catch (error) {
    return fail(
      (error as Error).message,
      'Name a folder that you can write to in CONTEXTBRIDGE_HISTORY or "history".',
    );
  }
}

/** Nothing for an agent of which there is no trace. */
function agent(adapter: Adapter): Outcome | undefined {
  const status = statusOf(adapter, process.cwd());
  const install = `contextbridge install ${adapter.id}`;
  const present = SCOPES.filter((scope) => status[scope].state !== 'absent');
  for (const scope of present) {
    const { state, error } = status[scope];
    if (error) return fail(error, `Mend that file, then run \`${install} --scope ${scope}\`.`);
    if (state === 'outdated') {
      return fail(`Our ${scope} entries are outdated.`, `Run \`${install} --scope ${scope}\`.`);
    }
  }
  if (present.length === 0) {
    return status.detected
      ? warn('Our entries are not installed.', `Run \`${install}\`.`)
      : undefined;
  }
  if (!isOnPath('contextbridge')) {
    return fail(
      'Its entries run "contextbridge", which is not on PATH.',
      "Add npm's global bin folder to PATH.",
    );
  }
  const obstacles = present.map((scope) => obstacleTo(adapter, scope, process.cwd()));
  const [first] = obstacles;
  if (first && obstacles.every(Boolean)) return fail(first.detail, first.remedy);
  return ok(`Installed (${present.join(', ')}).`);
}

async function examine(): Promise<Record<string, Outcome | undefined>> {
  const outcomes: Record<string, Outcome | undefined> = {};
  let settings = DEFAULTS;
  try {
    settings = loadSettings();
    outcomes.settings = settingsFile(settings);
  } catch (error) {
    outcomes.settings = fail(
      (error as Error).message,
      'Correct it or take it out. The checks below use the defaults.',
    );
  }
  outcomes.loopback = await roundTrip(
    DEFAULTS,
    'Run it outside any sandbox, and allow connections to 127.0.0.1.',
  );
  const fixed = settings.ports.first !== 0 || settings.host !== DEFAULTS.host;
  outcomes.port = fixed
    ? await roundTrip(
        settings,
        'Change CONTEXTBRIDGE_PORT or CONTEXTBRIDGE_HOST. A range such as 4100-4109 moves on.',
      )
    : ok('The system picks a free one.');
  outcomes.opener = opener(settings);
  outcomes.history = history(settings);
  for (const adapter of BUILT_IN) outcomes[adapter.id] = agent(adapter);
  return outcomes;
}

export async function run({ flags }: Call): Promise<number> {
  const checks = Object.entries(await examine()).flatMap(([name, outcome]) =>
    outcome ? { name, ...outcome } : [],
  );
  const healthy = checks.every(({ status }) => status !== 'fail');
  const rows = checks.map(({ name, status, detail, remedy }) => {
    const label = status.padEnd(6) + name.padEnd(10);
    const row = `${label}${detail}\n`;
    return remedy ? `${row}${' '.repeat(16)}${remedy}\n` : row;
  });
  await print(flags.json ? `${JSON.stringify({ ok: healthy, checks })}\n` : rows.join(''));
  return healthy ? 0 : 1;
}
