// A scripted model on 127.0.0.1 that speaks the four vendors' streaming formats.
import { once } from 'node:events';
import { createServer } from 'node:http';

/** Each gives the events of one response. With `cut`, it ends at the limit of output tokens. */
const FORMATS = {
  '/messages': anthropic,
  '/responses': responses,
  '/chat/completions': chat,
  ':streamGenerateContent': gemini,
};

/** `before` is another call in the same message, ahead of this one. */
function anthropic({ text, tool, input, before, cut }, id) {
  const usage = { input_tokens: 10, output_tokens: 10 };
  const blocks = [
    text && [
      { type: 'text', text: '' },
      { type: 'text_delta', text },
    ],
    ...[before, { tool, input }].map(
      (call, n) =>
        call?.tool && [
          { type: 'tool_use', id: `toolu_${id}_${n}`, name: call.tool, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
        ],
    ),
  ].filter(Boolean);
  const message = {
    id: `msg_${id}`,
    type: 'message',
    role: 'assistant',
    model: 'mock',
    content: [],
    usage,
  };
  const ending = cut ? 'max_tokens' : 'end_turn';
  return [
    { type: 'message_start', message },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: 'content_block_start', index, content_block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : ending }, usage },
    { type: 'message_stop' },
  ];
}

function responses({ text, tool, input, cut }, id) {
  const phase = tool ? 'commentary' : 'final_answer';
  const items = [
    text && {
      type: 'message',
      id: `msg_${id}`,
      role: 'assistant',
      phase,
      content: [{ type: 'output_text', text }],
    },
    tool && {
      call_id: `call_${id}`,
      name: tool,
      ...(typeof input === 'string'
        ? { type: 'custom_tool_call', input }
        : { type: 'function_call', arguments: JSON.stringify(input) }),
    },
  ].filter(Boolean);
  return [
    { type: 'response.created', response: { id } },
    ...items.map((item) => ({ type: 'response.output_item.done', item })),
    cut
      ? {
          type: 'response.incomplete',
          response: { id, incomplete_details: { reason: 'max_output_tokens' } },
        }
      : {
          type: 'response.completed',
          response: { id, usage: { input_tokens: 10, output_tokens: 10, total_tokens: 20 } },
        },
  ];
}

function chat({ text, tool, input, cut, finish = cut ? 'length' : 'stop' }, id) {
  const call = {
    index: 0,
    id: `call_${id}`,
    type: 'function',
    function: { name: tool, arguments: JSON.stringify(input) },
  };
  const chunk = (choice) => ({
    id,
    object: 'chat.completion.chunk',
    model: 'mock',
    choices: [{ index: 0, ...choice }],
  });
  const usage = { prompt_tokens: 10, completion_tokens: 10, total_tokens: 20 };
  return [
    chunk({ delta: { role: 'assistant', content: text, tool_calls: tool && [call] } }),
    { ...chunk({ delta: {}, finish_reason: tool ? 'tool_calls' : finish }), usage },
    '[DONE]',
  ];
}

function gemini({ text, tool, input, cut }) {
  const parts = [text && { text }, tool && { functionCall: { name: tool, args: input } }].filter(
    Boolean,
  );
  const usageMetadata = { promptTokenCount: 10, candidatesTokenCount: 10, totalTokenCount: 20 };
  return [
    {
      candidates: [
        { content: { role: 'model', parts }, finishReason: cut ? 'MAX_TOKENS' : 'STOP' },
      ],
      usageMetadata,
    },
  ];
}

const strings = (value) =>
  typeof value === 'object' ? Object.values(value ?? {}).flatMap(strings) : [String(value)];

/** Titles and summaries are asked for with no tools, or in a fixed format. They use up no step. */
const asksForTitle = (body) =>
  body.text?.format ||
  !(body.input || body.tools?.some((tool) => tool.functionDeclarations?.length !== 0));

/**
 * `say(...steps)` queues replies. A step is a text, `{ text, tool, input }`, `{ status }` for an
 * error, or a function from the request's text to one of those. `requests` holds the text of each
 * request that took a step.
 */
export async function startModel(t, { isAside = asksForTitle } = {}) {
  const steps = [];
  const requests = [];
  let count = 0;

  async function stepFor(body) {
    if (isAside(body)) return { text: 'Mock title' };
    requests.push(strings(body).join('\n'));
    const next = steps.shift() ?? 'The script has ended.';
    const step = typeof next === 'function' ? await next(requests.at(-1)) : next;
    return typeof step === 'string' ? { text: step } : step;
  }

  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray().catch(() => [])).toString();
    const path = request.url.split('?')[0];
    if (path.endsWith(':generateContent'))
      return response.end(JSON.stringify(gemini({ text: 'Mock summary' })[0]));
    const format = Object.entries(FORMATS).find(([ending]) => path.endsWith(ending))?.[1];
    if (!format || !body) return response.writeHead(404).end('{}');
    const step = await stepFor(JSON.parse(body));
    if (step.status)
      return response.writeHead(step.status).end('{"error":{"message":"scripted failure"}}');
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of format(step, `mock${++count}`)) {
      if (event.type) response.write(`event: ${event.type}\n`);
      response.write(`data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    say: (...more) => steps.push(...more),
  };
}
