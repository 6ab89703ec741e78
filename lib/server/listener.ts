// The only module that listens.
import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { log } from '../log.ts';
import type { Settings } from '../settings.ts';

function explain({ code, message }: NodeJS.ErrnoException, { host, ports }: Settings): Error {
  if (code !== 'EPERM')
    return new Error(`Cannot listen on ${host}, port ${ports.first}: ${message}`);
  return new Error(
    `Listening on ${host} is not permitted. A sandbox is the likely cause: ` +
      'run the command outside it, or run `contextbridge install` and use its skills, ' +
      'which the agent may run outside it.',
  );
}

/** A client that is slow to send its request is dropped, so that idle sockets cannot pile up. */
const PATIENCE = {
  headersTimeout: 10_000,
  requestTimeout: 60_000,
  connectionsCheckingInterval: 2000,
  keepAlive: true,
};

interface Wanted {
  settings: Settings;
  signal: AbortSignal;
  queueSeconds?: number;
}

/** Gives whether the port was free. */
async function tryPort(server: Server, port: number, settings: Settings): Promise<boolean> {
  try {
    await once(server.listen(port, settings.host), 'listening');
    return true;
  } catch (thrown) {
    const error = thrown as NodeJS.ErrnoException;
    if (error.code === 'EADDRINUSE') return false;
    throw explain(error, settings);
  }
}

export async function listen(
  { settings, signal, queueSeconds = 0 }: Wanted,
  handle: RequestListener,
): Promise<{ server: Server; port: number }> {
  // A failure to accept one connection must not end the review.
  const server = createServer(PATIENCE, handle).on('error', () => {});
  server.maxConnections = 2048;
  const { first, last } = settings.ports;
  const deadline = Date.now() + queueSeconds * 1000;
  for (let turn = 0; ; turn++) {
    for (let port = first; port <= last; port++) {
      if (!(await tryPort(server, port, settings))) continue;
      return { server, port: (server.address() as { port: number }).port };
    }
    const taken = first === last ? `Port ${first}` : `Every port of ${first}-${last}`;
    if (Date.now() >= deadline) {
      throw new Error(`${taken} is taken. Choose another with --port or CONTEXTBRIDGE_PORT.`);
    }
    if (turn === 0) log('info', `${taken} is taken, so this review waits its turn.`);
    await new Promise((resolve) => setTimeout(resolve, 250));
    signal.throwIfAborted();
  }
}
