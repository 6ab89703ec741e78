// Hands work from one real agent to another, as a user at a terminal does.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { client } from '../../support/command.mjs';

/** Codex is only told where the handoff is. Its model reads it in two overlapping parts. */
function readInCodex(request) {
  const file = request.match(/^\/.*handoff-[0-9a-f]{8}\.md$/gm).at(-1);
  const call = (range) =>
    `text(await tools.exec_command(${JSON.stringify({ cmd: `sed -n '${range}p' '${file}'` })}));`;
  return { tool: 'exec', input: call('1,12') + call('10,$') };
}

const QUIT = { aider: '/exit', opencode: '/exit', claude: '/exit', copilot: '/exit' };

/** Starts `contextbridge handoff`, with `reply` as the target's answer. */
export function beginHandoff(box, id, reply, ...flags) {
  const model = box.models[id];
  model.say(...(id === 'codex' ? [readInCodex] : []), reply);
  const terminal = box.terminal('contextbridge', 'handoff', id, ...flags);
  /**
   * On a busy machine, Gemini CLI can take Enter for part of a paste. Then a person presses it
   * again.
   */
  async function submit(text, taken) {
    await terminal.enter(text);
    let polls = 0;
    await box.until(
      async () => taken() || (++polls % 40 === 0 && (await terminal.press('Enter'))),
      `"${text}" to be taken`,
    );
  }
  const settled = async () => {
    // The headless turn has printed the reply already, so wait for the interface itself.
    // Gemini CLI takes input before it has loaded the history, and would send it without.
    if (id === 'gemini') await terminal.sees(`✦ ${reply}`);
    if (id === 'gemini' || id === 'copilot') await terminal.sees(box.ready[id]);
    if (id === 'opencode') await terminal.sees('ctrl+p');
    await terminal.sees(reply);
  };
  return {
    terminal,
    /** Gives the request that the reply answered. */
    async answered() {
      await settled();
      return model.requests.at(-1);
    },
    /** Types a message, and gives the request that it made. */
    async chat(message, answer) {
      model.say(answer);
      const before = model.requests.length;
      await submit(message, () => model.requests.length > before);
      await terminal.sees(answer);
      return model.requests.at(-1);
    },
    async leave() {
      await submit(QUIT[id] ?? '/quit', () => terminal.shows('[exit '));
      assert.match(terminal.screen(), /\[exit 0\]/);
      const ours = readdirSync(box.env.TMPDIR).filter((name) =>
        name.startsWith('contextbridge-handoff'),
      );
      assert.deepEqual(ours, []);
    },
  };
}

/** The arguments of every process. The tests run in a process namespace of their own. */
export function allArguments() {
  const read = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
    } catch {
      return '';
    }
  };
  return readdirSync('/proc').filter(Number).map(read).join('\n');
}

export const count = (text, words) => text.split(words).length - 1;

/** One turn with no terminal, to give an agent a conversation. The prompt is in the arguments. */
export async function headless(box, id, prompt, reply) {
  box.models[id].say(reply);
  await box.run(id, ...({ codex: ['exec'], opencode: ['run'] }[id] ?? ['-p']), prompt);
}

/** The text that `contextbridge last` puts up for review. */
export async function lastMessage(box, id, ...flags) {
  const ended = box.run('contextbridge', 'last', '--agent', id, '--no-open', ...flags);
  const [line] = await once(ended.child.stderr, 'data');
  const page = client(JSON.parse(String(line).split('\n')[0]).url);
  const text = await page.text();
  await page.submit({ verdict: 'approved', general: '', comments: [] });
  await ended;
  return text;
}
