// Three imaginary agents, `ann`, `bob` and `cat`, loaded through a manifest. A conversation is a JSON file of entries.
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sandbox } from './command.mjs';

const adapter = (id, folder, program) => `
import fs from 'node:fs';
const folder = ${JSON.stringify(folder)};
const at = (id) => ({ id, path: folder + '/' + id, updated: fs.statSync(folder + '/' + id).mtimeMs });
export default { apiVersion: 1, adapter: {
  id: '${id}', displayName: '${id.toUpperCase()}', markers: ['IN_${id.toUpperCase()}'],
  conversations: () => fs.readdirSync(folder).map(at),
  current: () => at(process.env.IN_${id.toUpperCase()}),
  read: ({ path }) => JSON.parse(fs.readFileSync(path)).map((entry, id) => ({ id: String(id), ...entry })).reverse(),
  launch: {
    async start({ id, text, resume, flags, save, run }) {
      if (flags[0] === 'fail-first') await run({ program: process.execPath, args: ['-e', 'process.exit(3)'] }, text);
      const args = [${JSON.stringify(program)}, resume?.path ?? folder + '/' + id, save('handoff.md', text), ...flags];
      return { program: flags[0] === 'missing' ? 'no-such-program' : process.execPath, args };
    },
  },
} };`;

const PROGRAM = `
const fs = require('node:fs');
const [path, file, ...flags] = process.argv.slice(2);
if (flags[0] === 'quit') process.exit(Number(flags[1]));
const entries = fs.existsSync(path) ? JSON.parse(fs.readFileSync(path)) : [];
entries.push({ role: 'user', text: fs.readFileSync(file, 'utf8') }, { role: 'assistant', text: 'Taken.', complete: flags[0] !== 'no-reply' });
fs.writeFileSync(path, JSON.stringify(entries));
const modes = [file, require('node:path').dirname(file)].map((each) => fs.statSync(each).mode & 0o777);
console.log(JSON.stringify({ pid: process.pid, flags, modes }));
if (flags[0] === 'wait') setTimeout(() => {}, 60000);
if (flags[0] === 'exit') process.exitCode = 5;
`;

export function toyAgents(t) {
  const box = sandbox(t);
  const program = join(box.root, 'toy.cjs');
  writeFileSync(program, PROGRAM);
  const modules = ['ann', 'bob', 'cat'].map((id) => {
    mkdirSync(join(box.home, id));
    writeFileSync(join(box.root, `${id}.mjs`), adapter(id, join(box.home, id), program));
    return join(box.root, `${id}.mjs`);
  });
  box.env.CONTEXT_BRIDGE_ADAPTERS = join(box.root, 'manifest.json');
  writeFileSync(box.env.CONTEXT_BRIDGE_ADAPTERS, JSON.stringify({ apiVersion: 1, modules }));
  return {
    ...box,
    /** Writes a conversation in which the user and the assistant take turns. */
    converse(id, session, texts, minutesAgo = 0) {
      const path = join(box.home, id, session);
      const entries = texts.map((text, index) => ({
        role: index % 2 ? 'assistant' : 'user',
        text,
        complete: true,
      }));
      writeFileSync(path, JSON.stringify(entries));
      const time = new Date(Date.now() - minutesAgo * 60_000);
      utimesSync(path, time, time);
    },
    /** The text of each of an agent's conversations. */
    stored: (id) =>
      readdirSync(join(box.home, id)).map((name) =>
        JSON.parse(readFileSync(join(box.home, id, name)))
          .map(({ text }) => text)
          .join('\n'),
      ),
  };
}
