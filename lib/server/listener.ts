// The only module that listens.
import { createServer, type RequestListener, type Server } from 'node:http';
import type { Settings } from '../settings.ts';

function explain({ code, message }: NodeJS.ErrnoException, { host, ports: [first, last] }: Settings): Error {
  const ports = first === last ? `Port ${first}` : `Every port of ${first}-${last}`;
  if (code === 'EADDRINUSE') return new Error(`${ports} is taken. Choose another with --port or CONTEXTBRIDGE_PORT.`);
  if (code !== 'EPERM') return new Error(`Cannot listen on ${host}, port ${first}: ${message}`);
  return new Error(
    `Listening on ${host} is not permitted. A sandbox is the likely cause: run the command outside it, ` +
      'or run `contextbridge install` and use its skills, which the agent may run outside it.',
  );
}

export async function listen(settings: Settings, handle: RequestListener): Promise<{ server: Server; port: number }> {
  // A client that is slow to send its request is dropped, so that idle sockets cannot pile up.
  const server = createServer({ headersTimeout: 10_000, connectionsCheckingInterval: 2000, keepAlive: true }, handle);
  server.maxConnections = 2048;
  for (let port = settings.ports[0]; ; port++) {
    const error = await new Promise<NodeJS.ErrnoException | undefined>((resolve) => {
      server
        .removeAllListeners('error')
        .on('error', resolve)
        .listen(port, settings.host, resolve as () => void);
    });
    if (!error) return { server, port: (server.address() as { port: number }).port };
    if (error.code !== 'EADDRINUSE' || port === settings.ports[1]) throw explain(error, settings);
  }
}
