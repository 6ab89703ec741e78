// How each agent is put into plan mode, and how its model puts up a plan.
import { machine } from './machine.mjs';

const PROMPT = 'Plan a greeting';

/**
 * `dialog` shows while the agent asks for approval itself. `confirms` are the keys that answer it,
 * where that is still needed after Approve, and `refuses` lead to its box for feedback. `approved`
 * reaches the model once the agent takes the plan as approved.
 */
export const PLANNING = {
  claude: {
    start: (m) => m.terminal('claude', '--permission-mode', 'plan', PROMPT),
    propose: (content, text) => [
      (request) => ({
        tool: 'Write',
        input: { file_path: /\/\S+\/plans\/\S+\.md/.exec(request)[0], content },
      }),
      { text, tool: 'ExitPlanMode', input: {} },
    ],
    dialog: /Would you like to proceed/,
    refuses: ['Down', 'Down'],
    approved: 'User has approved your plan',
  },
  codex: {
    async start(m) {
      const terminal = await startCodex(m);
      await terminal.press('BTab');
      await terminal.sees('Plan mode');
      await terminal.enter(PROMPT);
      return terminal;
    },
    propose: (plan, text = '') => [`${text}\n\n<proposed_plan>\n${plan}</proposed_plan>`],
    dialog: /Implement this plan\?/,
    confirms: ['Enter'],
    approved: 'Implement the plan.',
  },
  gemini: {
    start: (m) => m.terminal('gemini', '--approval-mode', 'plan', '-i', PROMPT),
    propose: (content, text) => [
      { tool: 'write_file', input: { file_path: 'plan.md', content } },
      { text, tool: 'exit_plan_mode', input: { plan_filename: 'plan.md' } },
    ],
    dialog: /Ready to start implementation/,
    refuses: ['Down', 'Down'],
    confirms: ['Enter'],
    approved: 'Plan approved',
  },
  opencode: {
    start: (m) => m.terminal('opencode', '--agent', 'plan', '--prompt', PROMPT),
    propose: (plan, text) => [{ text, tool: 'submit_plan', input: { plan } }],
    approved: 'you may now edit files',
  },
  copilot: {
    start: (m) => m.terminal('copilot', '--plan', '-i', PROMPT),
    propose: (plan, text, before) => [
      (request) => {
        const path = /\/\S+\/session-state\/\S+\/plan\.md/.exec(request)[0];
        const edit = { tool: 'edit', input: { path, old_str: before, new_str: plan } };
        return before ? edit : { tool: 'create', input: { path, file_text: plan } };
      },
      { text, tool: 'exit_plan_mode', input: { summary: 'A greeting' } },
    ],
    dialog: /Accept plan/,
    refuses: ['Down', 'Down', 'Down'],
    confirms: ['Down', 'Enter'],
    approved: 'Plan approved',
  },
};

/** Answers Codex's question about our hook, as `install` tells the user to. */
export async function startCodex(m) {
  const terminal = m.terminal('codex');
  await terminal.sees('Hooks need review');
  await terminal.press('Down', 'Enter');
  await terminal.sees(m.ready.codex);
  return terminal;
}

/** The script in which Codex's model waits for a long command, as the skill tells it to. */
function polling(cmd, request = '') {
  const inPieces = request.includes('`notify()` 100 lines at a time');
  return `// @exec: {"yield_time_ms": 3600000}
const whole = { max_output_tokens: 1000000 };
let r = await tools.exec_command({ cmd: ${JSON.stringify(cmd)}, yield_time_ms: 250, ...whole });
let output = r.output;
while (r.session_id) {
  const { session_id } = r;
  r = await tools.write_stdin({ session_id, chars: '', yield_time_ms: 300000, ...whole });
  output += r.output;
}
${inPieces ? 'for (const piece of output.match(/(.*\\n){1,100}/g)) notify(piece);' : 'text(output);'}`;
}

/** How each model runs a command. `asks` shows when the agent wants the user's leave for it. */
export const SHELLS = {
  claude: {
    flags: ['--permission-mode', 'default'],
    shell: (command) => ({ tool: 'Bash', input: { command, timeout: 600_000 } }),
  },
  codex: {
    sigil: '$',
    shell: (command, request) => ({ tool: 'exec', input: polling(command, request) }),
  },
  gemini: { shell: (command) => ({ tool: 'run_shell_command', input: { command } }) },
  opencode: { shell: (command) => ({ tool: 'bash', input: { command, description: 'Review' } }) },
  copilot: {
    asks: /Do you want to run this command/,
    shell: (command) => ({
      tool: 'bash',
      input: { command, description: 'Review', initial_wait: 120 },
    }),
  },
};

/** A machine with one agent, after our own `install`. */
export async function installed(t, id, ...flags) {
  const m = await machine(t, id);
  await m.run('contextbridge', 'install', '--yes', ...flags);
  return m;
}

/** What Codex's model does when it gets notes on an approval, as they tell it to. */
export const repeatWithNotes = (plan) => (request) => {
  const [, heading, notes] =
    /then the line "(#[^"]+)"[^\n]*\n\n(## .*?)<\/hook_prompt>/s.exec(request) ?? [];
  return PLANNING.codex.propose(notes ? `${plan}\n${heading}\n\n${notes}\n` : plan)[0];
};

export const planFor = (file) =>
  `# Add a greeting\n\n1. Create ${file} in the root.\n2. Run the tests.\n`;
