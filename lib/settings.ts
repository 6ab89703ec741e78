// A setting comes from its flag, else its variable, else the user's own file.
// None ever comes from the project.
import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { LEVELS, type Level } from './log.ts';

/** A command's flags, by name. */
export type Flags = Record<string, string | boolean | (string | boolean)[] | undefined>;

/** Both ends are included. Port 0 lets the system choose. */
interface PortRange {
  first: number;
  last: number;
}

export interface Settings {
  /** The first and last port to try. 0 lets the system pick. */
  ports: PortRange;
  host: string;
  publicUrl?: URL;
  /** An absolute folder. History is off without it. */
  history?: string;
  browser?: string;
  logLevel: Level;
  /** Whether the page starts with its single keys on. */
  singleKeys: boolean;
  /**
   * The permission mode that an approved plan switches Claude Code to. It comes from the file
   * alone.
   */
  approvalMode?: string;
}

export const DEFAULTS: Settings = {
  ports: { first: 0, last: 0 },
  host: '127.0.0.1',
  logLevel: 'info',
  singleKeys: true,
};

export function settingsPath(): string {
  const { XDG_CONFIG_HOME: folder = '' } = process.env;
  // A relative path, as an empty HOME gives, would lead into the project.
  return join(
    isAbsolute(folder) ? folder : resolve('/', homedir(), '.config'),
    'contextbridge',
    'config.json',
  );
}

export function readSettingsFile(path: string): Record<string, unknown> {
  try {
    if (statSync(path).isFIFO()) throw new Error('they are a pipe, not a file');
    const value = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    if (value?.constructor !== Object) throw new Error('they must be a JSON object');
    return value;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return {};
    // The parser's own message quotes the text.
    const cause = error instanceof SyntaxError ? 'they are not valid JSON' : message;
    throw new Error(`The settings in ${path} cannot be read: ${cause}`);
  }
}

function ports(value: string): PortRange | undefined {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(value) ?? [];
  return Number(first) <= Number(last) && Number(last) <= 65_535
    ? { first: Number(first), last: Number(last) }
    : undefined;
}

function address(value: string): URL | undefined {
  const plain = /^https?:\/\/[^?#@]+$/i.test(value) && URL.canParse(value);
  return plain ? new URL(value.replace(/\/?$/, '/')) : undefined;
}

function folder(value: string): string | undefined {
  const path = value.replace(/^~(?=[/\\]|$)/, homedir);
  return isAbsolute(path) ? path : undefined;
}

const yesOrNo = (value: string): boolean => value === 'true';

/** Other programs read LOG_LEVEL too, so a value that means nothing here is no error. */
const level = (value: string) =>
  (Object.keys(LEVELS).find((name) => name === value.toLowerCase()) ?? 'info') as Level;

export function loadSettings(flags: Flags = {}): Settings {
  const path = settingsPath();
  const file = readSettingsFile(path);

  function setting<T>(
    key: string,
    variable: string,
    wanted: string,
    parse: (value: string) => T | undefined,
  ) {
    const flag = key.replace('Url', '-url');
    const sources = {
      [`--${flag}`]: flags[flag],
      [variable]: process.env[variable] || undefined,
      [`"${key}" in ${path}`]: file[key],
    };
    const [source, value] =
      Object.entries(sources).find(([, each]) => each !== undefined && each !== null) ?? [];
    if (!source) return undefined;
    const types = parse === yesOrNo ? ['boolean'] : ['string', 'number'];
    const parsed = types.includes(typeof value) ? parse(String(value)) : undefined;
    // The value is not repeated: an address may hold a password.
    if (parsed === undefined) throw new Error(`${source} must be ${wanted}.`);
    return parsed;
  }
  const text = (value: string): string | undefined => value || undefined;

  return {
    ports:
      setting('port', 'CONTEXTBRIDGE_PORT', 'a port, or a range such as 4100-4109', ports) ??
      DEFAULTS.ports,
    host: setting('host', 'CONTEXTBRIDGE_HOST', 'an address', text) ?? DEFAULTS.host,
    publicUrl: setting(
      'publicUrl',
      'CONTEXTBRIDGE_PUBLIC_URL',
      'an http or https URL with no query',
      address,
    ),
    history: setting('history', 'CONTEXTBRIDGE_HISTORY', 'an absolute folder', folder),
    browser: setting('browser', 'BROWSER', 'a command', text),
    logLevel: setting('logLevel', 'LOG_LEVEL', 'a level', level) ?? DEFAULTS.logLevel,
    singleKeys: setting('singleKeys', '', 'true or false', yesOrNo) ?? DEFAULTS.singleKeys,
    approvalMode: setting('approvalMode', '', 'the name of a mode', text),
  };
}
