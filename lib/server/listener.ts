// The only module that listens.
import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { Settings } from '../settings.ts';

function explain(
  { code, message }: NodeJS.ErrnoException,
  { host, ports: [first, last] }: Settings,
): Error {
  const ports = first === last ? `Port ${first}` : `Every port of ${first}-${last}`;
  if (code === 'EADDRINUSE')
    return new Error(`${ports} is taken. Choose another with --port or CONTEXTBRIDGE_PORT.`);
  if (code !== 'EPERM') return new Error(`Cannot listen on ${host}, port ${first}: ${message}`);
  return new Error(
    `Listening on ${host} is not permitted. A sandbox is the likely cause: run the command outside it, ` +
      'or run `contextbridge install` and use its skills, which the agent may run outside it.',
  );
}

/** A client that is slow to send its request is dropped, so that idle sockets cannot pile up. */
const PATIENCE = {
  headersTimeout: 10_000,
  requestTimeout: 60_000,
  connectionsCheckingInterval: 2000,
  keepAlive: true,
};

export async function listen(
  settings: Settings,
  handle: RequestListener,
): Promise<{ server: Server; port: number }> {
  // A failure to accept one connection must not end the review.
  const server = createServer(PATIENCE, handle).on('error', () => {});
  server.maxConnections = 2048;
  for (let port = settings.ports[0]; ; port++) {
    try {
      await once(server.listen(port, settings.host), 'listening');
      return { server, port: (server.address() as { port: number }).port };
    } catch (thrown) {
      const error = thrown as NodeJS.ErrnoException;
      if (error.code !== 'EADDRINUSE' || port === settings.ports[1]) throw explain(error, settings);
    }
  }
}
