// Writes small transcripts in each agent's format, for the tests that run without the agents.
// A step is { user }, { said }, { preamble }, or { plan, answer? }, where `answer` is our hook's
// reply or 'accepted'.
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

export function writeLines(path, records, tail = '') {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, records.map((record) => `${JSON.stringify(record)}\n`).join('') + tail);
  return path;
}

const TYPED_AT = '2027-01-02T10:00:00.000Z';

/** Each gives the records of one step. `n` is unique to it. */
export const RECORDS = {
  claude({ user, said, preamble, plan, answer }, n) {
    const assistant = (block, stop_reason) => ({
      type: 'assistant',
      message: { id: n, content: [block], stop_reason },
    });
    if (user) return [{ type: 'user', origin: { kind: 'human' }, message: { content: user } }];
    if (!plan)
      return [assistant({ type: 'text', text: said ?? preamble }, said ? 'end_turn' : 'tool_use')];
    const outcome =
      answer === 'accepted'
        ? { content: 'User has approved your plan.' }
        : { content: answer, is_error: true };
    return [
      assistant({ type: 'tool_use', id: n, name: 'ExitPlanMode', input: { plan } }, 'tool_use'),
      answer && {
        type: 'user',
        message: { content: [{ type: 'tool_result', tool_use_id: n, ...outcome }] },
      },
    ];
  },
  codex({ user, said, preamble, plan, answer, turn = 'turn' }, n) {
    const item = (fields) => ({
      type: 'event_msg',
      payload: { type: 'item_completed', turn_id: turn, item: fields },
    });
    const typed = (text) => item({ type: 'UserMessage', content: [{ text }] });
    const message = (text, phase) => ({
      type: 'response_item',
      payload: { id: n, role: 'assistant', phase, content: [{ text }] },
    });
    if (user) return [typed(user)];
    if (!plan) return [message(said ?? preamble, said ? 'final_answer' : 'commentary')];
    const prompt = item({ type: 'HookPrompt', fragments: [{ text: answer }] });
    return [
      item({ type: 'Plan', text: plan }),
      answer && (answer === 'accepted' ? typed('Implement the plan.') : prompt),
    ];
  },
  gemini({ user, said, preamble, plan, answer }, n) {
    const message = (content, ...toolCalls) => ({
      id: n,
      type: 'gemini',
      model: 'mock',
      content,
      toolCalls,
    });
    if (user) return [{ id: n, timestamp: TYPED_AT, type: 'user', content: [{ text: user }] }];
    if (!plan) return [said ? message(said) : message(preamble, { name: 'run_shell_command' })];
    const response =
      answer === 'accepted'
        ? { output: 'Plan approved.' }
        : { error: `Tool execution blocked: ${answer}` };
    const write = {
      name: 'write_file',
      status: 'success',
      args: { file_path: 'plan.md', content: plan },
    };
    const exit = { id: n, name: 'exit_plan_mode', args: { plan_filename: 'plan.md' } };
    return [
      message('', write, exit),
      answer && message('', write, { ...exit, result: [{ functionResponse: { response } }] }),
    ];
  },
  copilot({ user, said, preamble, plan, answer }, n) {
    const message = (content, ...toolRequests) => ({
      id: n,
      type: 'assistant.message',
      data: { content, toolRequests },
    });
    const result = (data) => ({ type: 'tool.execution_complete', data });
    if (user) return [{ id: n, type: 'user.message', data: { content: user } }];
    if (!plan) return [said ? message(said) : message(preamble, { name: 'bash' })];
    const denied = { error: { message: `Denied by preToolUse hook: ${answer}` } };
    return [
      message('', {
        toolCallId: 'w',
        name: 'create',
        arguments: { path: '/session-state/x/plan.md', file_text: plan },
      }),
      result({ toolCallId: 'w', success: true }),
      message('', { toolCallId: n, name: 'exit_plan_mode' }),
      answer &&
        result({
          toolCallId: n,
          ...(answer === 'accepted' ? { result: { content: 'Plan approved!' } } : denied),
        }),
    ];
  },
  opencode({ user, said, preamble, plan, answer }, n) {
    const info = { id: n, role: user ? 'user' : 'assistant', finish: said ? 'stop' : 'tool-calls' };
    const output = answer === 'accepted' ? '# Plan review: approved\n' : answer;
    const call = { id: n, type: 'tool', tool: 'submit_plan', state: { input: { plan }, output } };
    return [{ info, parts: [plan ? call : { type: 'text', text: user ?? said ?? preamble }] }];
  },
};

export const recordsOf = (agent, steps) =>
  steps.flatMap((step, n) => RECORDS[agent](step, `id${n}`)).filter(Boolean);

/** Links Claude Code's records into one branch. A record's own `parentUuid` wins. */
export const chained = (records, cwd) =>
  records.map((record, n) => ({
    uuid: `u${n}`,
    parentUuid: n ? `u${n - 1}` : null,
    cwd,
    ...record,
  }));

/**
 * Each stores a conversation, and gives its `path`, the `env` of a command run in it, and the
 * hook's `input`.
 */
const STORES = {
  claude({ home, cwd }, id, records, plan) {
    const path = join(home, '.claude/projects', cwd.replace(/[^a-z0-9]/gi, '-'), `${id}.jsonl`);
    writeLines(path, chained(records, cwd));
    const event = {
      hook_event_name: 'PermissionRequest',
      tool_name: 'ExitPlanMode',
      tool_input: { plan },
    };
    const env = { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: id };
    return { path, env, input: { session_id: id, transcript_path: path, cwd, ...event } };
  },
  codex({ home, cwd }, id, records) {
    const path = join(
      home,
      '.codex/sessions/2027/01/02',
      `rollout-2027-01-02T10-00-00-${id}.jsonl`,
    );
    const all = [{ type: 'session_meta', payload: { id, cwd, source: 'cli' } }, ...records];
    writeLines(
      path,
      all.map((record, ordinal) => ({ ordinal, ...record })),
    );
    const input = {
      session_id: id,
      turn_id: 'turn',
      transcript_path: path,
      cwd,
      hook_event_name: 'Stop',
    };
    return { path, env: { CODEX_THREAD_ID: id }, input };
  },
  gemini({ home, cwd }, id, records, plan = '') {
    const slug = basename(cwd);
    writeLines(join(home, '.gemini/projects.json'), [{ projects: { [cwd]: slug } }]);
    const path = writeLines(join(home, `.gemini/tmp/${slug}/chats/session-${id}.jsonl`), [
      { sessionId: id },
      ...records,
    ]);
    // Its terminal interface keeps a history of what was typed.
    const typed = records
      .filter(({ type }) => type === 'user')
      .map(({ content, timestamp }) => ({ sessionId: id, message: content[0].text, timestamp }));
    writeLines(join(home, `.gemini/tmp/${slug}/logs.json`), [typed]);
    const plans = dirname(
      writeLines(join(home, '.gemini/tmp', slug, id, 'plans/plan.md'), [], plan),
    );
    const call = { tool_name: 'exit_plan_mode', tool_input: { plan_filename: 'plan.md' } };
    const input = { session_id: id, transcript_path: path, cwd, ...call };
    return { path, env: { GEMINI_CLI: '1', GEMINI_PLANS_DIR: plans }, input };
  },
  copilot({ home, cwd }, id, records, plan = '') {
    const folder = join(home, '.copilot/session-state', id);
    const path = writeLines(join(folder, 'events.jsonl'), [
      { type: 'session.start', data: { context: { cwd } } },
      ...records,
    ]);
    writeLines(join(folder, 'plan.md'), [], plan);
    return {
      path,
      env: { COPILOT_AGENT_SESSION_ID: id },
      input: { sessionId: id, cwd, toolName: 'exit_plan_mode' },
    };
  },
  opencode(box, id, messages, plan) {
    const path = writeLines(join(box.home, `${id}.json`), [{ info: { id }, messages }]);
    const env = { OPENCODE: '1', CONTEXTBRIDGE_OPENCODE_SESSION: id };
    standInForOpencode(box, id, path);
    return { path, env, input: { plan, sessionID: id, directory: box.cwd, messages } };
  },
};

/** Puts an `opencode` on the box's PATH that lists one session and exports it. */
export function standInForOpencode({ home, cwd, env }, id, exported) {
  const list = JSON.stringify([{ id, directory: cwd, updated: 1 }]);
  mkdirSync(join(home, 'bin'), { recursive: true });
  const script = `#!/bin/sh\nif [ "$1" = export ]; then cat '${exported}'; else echo '${list}'; fi\n`;
  writeFileSync(join(home, 'bin/opencode'), script, { mode: 0o755 });
  env.PATH = `${join(home, 'bin')}:${env.PATH}`;
}

export const AGENTS = Object.keys(STORES);

export function store(box, agent, steps, id = 'ses_one') {
  return STORES[agent](box, id, recordsOf(agent, steps), steps.findLast((step) => step.plan)?.plan);
}
