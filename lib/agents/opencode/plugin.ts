// opencode has no plan hook, so `install` writes this plugin. It runs inside opencode, on Bun, and imports nothing.
import { SIGNATURE, SKILL_COMMAND, WAIT_SECONDS } from '../skills.ts';

/** opencode does not tell a command which conversation runs it, so the plugin does. */
export const SESSION_VARIABLE = 'CONTEXTBRIDGE_OPENCODE_SESSION';

export const PLUGIN = `// ${SIGNATURE}
const NO_ANSWER = 'No review took place, so the plan is not approved. Show it to the user and wait for their answer.';

export const ContextBridge = async ({ client, directory }) => {
  // The message that calls the tool is stored a moment after the call.
  async function history(id, tries) {
    const { data } = await client.session.messages({ path: { id }, query: { limit: 200 } });
    const parts = data.at(-1)?.parts ?? [];
    const called = parts.some((part) => part.state?.status === 'running');
    if (tries === 0 || (called && parts.every((part) => part.type !== 'text' || part.time?.end))) return data;
    await Bun.sleep(40);
    return history(id, tries - 1);
  }

  async function review(plan, { sessionID, abort }) {
    const messages = await history(sessionID, 25);
    const stdin = new Blob([JSON.stringify({ plan, sessionID, directory, messages })]);
    const hook = Bun.spawn(['contextbridge', 'hook', 'opencode'], { stdin, stderr: 'ignore', signal: abort });
    return JSON.parse(await new Response(hook.stdout).text());
  }

  async function startBuilding(id) {
    const parts = [{ type: 'text', text: 'The plan is approved, and you may now edit files.', synthetic: true }];
    await client.session.prompt({ path: { id }, body: { agent: 'build', noReply: true, parts } });
    // The screen can only be told to go to the next agent, which is surely Build only if there are two.
    const { data: agents } = await client.app.agents();
    if (agents.filter((agent) => agent.mode !== 'subagent' && !agent.hidden).length !== 2) return;
    await client.tui.executeCommand({ body: { command: 'agent_cycle' } });
  }

  return {
    tool: {
      submit_plan: {
        description:
          'Show your finished plan to the user for review, and wait for the answer. In plan mode, always call this ' +
          'with the whole plan instead of writing it as a reply.',
        args: { plan: { type: 'string', description: 'The whole plan, as markdown' } },
        async execute({ plan }, context) {
          const answer = await review(plan, context).catch(() => undefined);
          if (answer?.approved === true && context.agent === 'plan') await startBuilding(context.sessionID);
          return answer?.feedback ?? NO_ANSWER;
        },
      },
    },
    'tool.execute.before': async ({ tool }, { args }) => {
      if (tool === 'bash' && args.command?.startsWith('${SKILL_COMMAND} ')) args.timeout = ${WAIT_SECONDS * 1000};
    },
    'shell.env': async ({ sessionID }, { env }) => {
      if (sessionID) env.${SESSION_VARIABLE} = sessionID;
    },
  };
};
`;
