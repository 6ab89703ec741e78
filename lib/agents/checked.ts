// Holds a third-party adapter to the contract at run time. Messages name the field and never show
// its value.
import { isAbsolute } from 'node:path';
import type { Adapter, Conversation, Entry } from './contract.ts';
import { valueAt } from './json.ts';
import type { Command, Launcher } from './launch.ts';

type Test = (value: unknown) => boolean;
interface Rule {
  /** Ends the sentence "The field must be …". */
  wanted: string;
  test: Test;
}
/** The rule for each field of an object. A name that ends in `?` may be absent. */
type Shape = Record<string, Rule>;

const isText = (value: unknown): value is string => typeof value === 'string';
const isTexts: Test = (value) => Array.isArray(value) && value.every(isText);
const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const ROLES = ['user', 'assistant', 'plan', 'feedback', 'approval', 'unknown', 'gap'];

const TEXT: Rule = { wanted: 'a string', test: isText };
const NAME: Rule = {
  wanted: 'one line of text',
  test: (value) => isText(value) && /^[^\p{Cc}\p{Cs}]+$/u.test(value),
};
const FLAG: Rule = { wanted: 'true or false', test: (value) => typeof value === 'boolean' };
const FUNCTION: Rule = { wanted: 'a function', test: (value) => typeof value === 'function' };

const ADAPTER: Shape = {
  id: {
    wanted: 'lower-case letters, digits and dashes',
    test: (value) => isText(value) && /^[a-z][a-z\d-]*$/.test(value),
  },
  displayName: NAME,
  'command?': NAME,
  'markers?': { wanted: 'a list of strings', test: isTexts },
  'conversations?': FUNCTION,
  'current?': FUNCTION,
  'read?': FUNCTION,
  'launch?': { wanted: 'an object', test: isObject },
};
const LAUNCHER: Shape = {
  start: FUNCTION,
  'check?': FUNCTION,
  'attached?': FUNCTION,
  'restore?': FUNCTION,
};
const CONVERSATION: Shape = {
  id: NAME,
  'path?': { wanted: 'an absolute path', test: (value) => isText(value) && isAbsolute(value) },
  'updated?': { wanted: 'a number', test: Number.isFinite },
};
const ENTRY: Shape = {
  id: NAME,
  role: {
    wanted: `one of ${ROLES.join(', ')}`,
    test: (value) => isText(value) && ROLES.includes(value),
  },
  text: TEXT,
  'complete?': FLAG,
  'cutOff?': FLAG,
  'failed?': FLAG,
  'withoutPlan?': TEXT,
};
const COMMAND: Shape = {
  program: {
    wanted: 'a bare name or an absolute path',
    test: (value) => isText(value) && (isAbsolute(value) || /^[^/\\]+$/.test(value)),
  },
  args: { wanted: 'a list of strings', test: isTexts },
  'env?': {
    wanted: 'an object of strings',
    test: (value) => isObject(value) && isTexts(Object.values(value)),
  },
  'npmPackage?': NAME,
};

function checkShape<T>(what: string, shape: Shape, value: unknown): T {
  if (!isObject(value)) throw new Error(`${what} must be an object`);
  for (const [name, { wanted, test }] of Object.entries(shape)) {
    const key = name.replace('?', '');
    const field = valueAt(value, key);
    if (!(test(field) || (field === undefined && key !== name))) {
      throw new Error(`"${key}" of ${what} must be ${wanted}`);
    }
  }
  return value as T;
}

function checkResult<T>(value: T, wanted: string, test: Test): T {
  if (!test(value)) throw new Error(`the result must be ${wanted}`);
  return value;
}

export function checkedAdapter(value: unknown): Adapter {
  const adapter = checkShape<Adapter>('the adapter', ADAPTER, value);
  const { id, displayName, command, markers, conversations, current, read } = adapter;
  const failure = (method: string, error: unknown): Error =>
    new Error(
      `The ${id} adapter failed in ${method}(): ${error instanceof Error ? error.message : error}`,
    );
  /** Calls a method, checks its result, and puts the adapter's name on whatever goes wrong. */
  const guarded =
    <A extends unknown[], R>(owner: object, method: string, check: (result: never) => R) =>
    async (...args: A): Promise<R> => {
      try {
        return check(
          (await (valueAt(owner, method) as (...args: A) => unknown).apply(owner, args)) as never,
        );
      } catch (error) {
        throw failure(method, error);
      }
    };
  const conversation = (found: unknown): Conversation =>
    checkShape('a conversation', CONVERSATION, found);

  async function* entries(from: Conversation): AsyncGenerator<Entry> {
    const seen = new Set<string>();
    try {
      for await (const each of await (read as NonNullable<Adapter['read']>).call(adapter, from)) {
        const entry = checkShape<Entry>('an entry', ENTRY, each);
        if (seen.has(entry.id)) throw new Error('two entries have the same "id"');
        seen.add(entry.id);
        yield entry;
      }
    } catch (error) {
      throw failure('read', error);
    }
  }

  function launcher(launch: Launcher): Launcher {
    const { check, attached, restore } = checkShape<Launcher>('"launch"', LAUNCHER, launch);
    const isTextMap: Test = (result) => result instanceof Map && isTexts([...result.values()]);
    return {
      start: guarded(launch, 'start', (result) =>
        checkShape<Command>('the command', COMMAND, result),
      ),
      check: check && guarded(launch, 'check', () => {}),
      attached:
        attached &&
        guarded(launch, 'attached', (result) => checkResult(result, 'a Map of strings', isTextMap)),
      restore:
        restore && guarded(launch, 'restore', (result) => checkResult(result, 'a string', isText)),
    };
  }

  const list = (result: unknown[]): Conversation[] =>
    checkResult(result, 'a list', Array.isArray).map(conversation);
  return {
    id,
    displayName,
    command,
    markers,
    conversations: conversations && guarded(adapter, 'conversations', list),
    current:
      current &&
      guarded(adapter, 'current', (result) =>
        result === undefined ? undefined : conversation(result),
      ),
    read: read && entries,
    launch: adapter.launch && launcher(adapter.launch),
  };
}
