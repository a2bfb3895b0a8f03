/** An HTTP server on loopback that accepts problems from Competitive Companion, and refuses requests from web pages. */
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { text } from 'node:stream/consumers';
import { MIB, MAX } from '../base/limits.js';
import { systemErrorCode, errorMessage, UsageError } from '../base/errors.js';
import { parseTask, type Task } from '../readers/common/companion-task.js';

/** The extension posts every problem to all of these ports. Those of the most popular tools are tried last. */
const COMPANION_PORTS = [10043, 6174, 4244, 10042, 1327, 10045, 27121];

export interface Receiver {
  take(task: Task): void;
  refuse(reason: string): void;
}

type ErrorResponse = readonly [status: number, reason: string];

/**
 * Guards against CSRF and DNS rebinding. A browser names the page in Origin, and lets a page send JSON only after a
 * preflight, which fails here. A page whose domain resolves to loopback still sends that domain as Host.
 */
function checkRequest({ method, url, headers }: IncomingMessage): ErrorResponse | undefined {
  if (!/^(?:localhost|127\.0\.0\.1)(?::\d+)?$/i.test(headers.host ?? ''))
    return [403, 'it is addressed to another host'];
  if (headers.origin !== undefined && !/^(?:chrome|moz|safari-web)-extension:\/\//.test(headers.origin))
    return [403, `it comes from a web page, ${headers.origin}`];
  if (method !== 'POST' || url !== '/') return [405, 'it is not a POST to /'];
  if (!/^application\/json\s*(?:;|$)/i.test(headers['content-type'] ?? '')) return [415, 'it is not application/json'];
  if (headers['content-length'] === undefined) return [411, 'it has no Content-Length'];
  if (Number(headers['content-length']) > MAX.taskBytes)
    return [413, `it is larger than the limit of ${MAX.taskBytes / MIB} MiB`];
  return undefined;
}

async function receive(request: IncomingMessage, receiver: Receiver): Promise<ErrorResponse | undefined> {
  try {
    const errorResponse = checkRequest(request);
    if (!errorResponse) receiver.take(parseTask(await text(request)));
    return errorResponse;
  } catch (error) {
    return [error instanceof UsageError ? 400 : 500, errorMessage(error)];
  }
}

/** Listens on the port, or else on the first of the extension's that is free. */
export async function listen(receiver: Receiver, port?: number): Promise<Server> {
  const server = createServer((request, response) => {
    void receive(request, receiver).then((errorResponse) => {
      const [status, reason] = errorResponse ?? [200, 'saved'];
      if (errorResponse) receiver.refuse(reason);
      response
        .writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8', Connection: 'close' })
        .end(`${reason}\n`);
    });
  });
  const ports = port === undefined ? COMPANION_PORTS : [port];
  for (const candidate of ports) {
    try {
      await once(server.listen(candidate, '127.0.0.1'), 'listening');
      return server;
    } catch (error) {
      if (systemErrorCode(error) !== 'EADDRINUSE') throw new UsageError(errorMessage(error));
    }
  }
  throw new UsageError(
    `port ${ports.join(', ')}: in use. Give another with --port, and add it to the extension's custom ports.`,
  );
}
