// opencode has no plan hook, so `install` writes this plugin. It runs inside opencode: on Bun in
// the terminal, and on Node in the desktop app.
import { SIGNATURE, SKILL_COMMAND, WAIT_SECONDS } from '../skills.ts';

/** opencode does not tell a command which conversation runs it, so the plugin does. */
export const SESSION_VARIABLE = 'CONTEXTBRIDGE_OPENCODE_SESSION';

export const PLUGIN = `// ${SIGNATURE}
import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

const NO_ANSWER =
  'No review took place, so the plan is not approved. ' +
  'Show it to the user and wait for their answer.';

function runHook(input, signal) {
  return new Promise((resolve, reject) => {
    // On Windows, npm installs a batch file. Only a shell can run it, and the shell must not look
    // for it in the project's folder.
    const shell = process.platform === 'win32';
    const env = { ...process.env, NoDefaultCurrentDirectoryInExePath: '1' };
    const stdio = ['pipe', 'pipe', 'ignore'];
    const options = { shell, env, stdio, signal, windowsHide: true };
    const hook = spawn('contextbridge', ['hook', 'opencode'], options);
    const output = [];
    hook.on('error', reject);
    hook.on('close', () => resolve(Buffer.concat(output).toString()));
    hook.stdout.on('data', (chunk) => output.push(chunk));
    hook.stdin.on('error', () => {});
    hook.stdin.end(JSON.stringify(input));
  });
}

export const ContextBridge = async ({ client, directory }) => {
  // The message that calls the tool is stored a moment after the call.
  async function history(id, tries) {
    const { data } = await client.session.messages({ path: { id }, query: { limit: 200 } });
    const parts = data.at(-1)?.parts ?? [];
    const called = parts.some((part) => part.state?.status === 'running');
    const written = parts.every((part) => part.type !== 'text' || part.time?.end);
    if (tries > 0 && !(called && written)) return sleep(40).then(() => history(id, tries - 1));
    // In a very long turn, the last round may lie further back.
    if (data.length < 200 || data.some(({ info }) => info.role === 'user')) return data;
    return (await client.session.messages({ path: { id } })).data;
  }

  async function review(plan, { sessionID, abort }) {
    const messages = await history(sessionID, 25).catch(() => []);
    try {
      return JSON.parse((await runHook({ plan, sessionID, directory, messages }, abort)) || '{}');
    } catch (error) {
      return { failure: \`ContextBridge could not be run (\${error.code ?? error.name}).\` };
    }
  }

  async function startBuilding(id) {
    const text = 'The plan is approved, and you may now edit files.';
    const parts = [{ type: 'text', text, synthetic: true }];
    await client.session.prompt({ path: { id }, body: { agent: 'build', noReply: true, parts } });
    // The screen can only be told to go to the next agent, which is surely Build only if there
    // are two.
    const { data: agents } = await client.app.agents();
    if (agents.filter((agent) => agent.mode !== 'subagent' && !agent.hidden).length !== 2) return;
    await client.tui.executeCommand({ body: { command: 'agent_cycle' } });
  }

  return {
    tool: {
      submit_plan: {
        description:
          'Show your finished plan to the user for review, and wait for the answer. ' +
          'In plan mode, always call this with the whole plan instead of writing it as a reply.',
        args: { plan: { type: 'string', description: 'The whole plan, as markdown' } },
        async execute({ plan }, context) {
          const { approved, feedback, failure } = await review(plan, context);
          if (approved === true && context.agent === 'plan') await startBuilding(context.sessionID);
          return feedback ?? (failure ? \`\${NO_ANSWER} Tell them why: \${failure}\` : NO_ANSWER);
        },
      },
    },
    'tool.execute.before': async ({ tool }, { args }) => {
      const isSkill = tool === 'bash' && args.command?.startsWith('${SKILL_COMMAND} ');
      if (isSkill) args.timeout = ${WAIT_SECONDS * 1000};
    },
    'shell.env': async ({ sessionID }, { env }) => {
      if (sessionID) env.${SESSION_VARIABLE} = sessionID;
    },
  };
};
`;
