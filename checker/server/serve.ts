import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { countCores } from '../base/cores.js';
import { systemErrorCode, errorMessage, UsageError } from '../base/errors.js';
import { createApp } from './app.js';
import { inspectMachine } from './judging/languages.js';
import { LocalDispatcher } from './dispatch/local-dispatcher.js';
import { ServerContext } from './context/server-context.js';
import { addQueueListeners } from './queue-listeners.js';
import { lockDataFolder, openDatabase } from './store/database.js';
import { SECOND } from './base/time.js';

/** How long requests in progress have to finish when the server stops. */
const GRACE_MS = 5 * SECOND;

export interface ServeOptions {
  readonly data: string;
  readonly port: number;
  readonly host: string;
  readonly rateLimit: number;
  readonly jobs?: number;
  readonly problems?: string;
  readonly config?: string;
  readonly redis?: string;
}

export interface Server {
  readonly url: string;
  /** The one-time link that creates the first admin. Undefined if an admin exists. */
  readonly setupLink: string | undefined;
  readonly close: () => Promise<void>;
}

function formatUrl({ address, family, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://localhost:${port}`;
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`;
}

async function listen(context: ServerContext, { port, host, problems }: ServeOptions): Promise<FastifyInstance> {
  await context.copies.load(problems);
  const app = await createApp(context);
  await app.listen({ port, host }).catch((error: unknown) => {
    const cause =
      systemErrorCode(error) === 'EADDRINUSE' ? 'the port is in use. Give another with --port.' : errorMessage(error);
    throw new UsageError(`cannot listen on ${host}:${port}: ${cause}`);
  });
  return app;
}

async function drain(app: FastifyInstance): Promise<void> {
  // Poll, because a connection becomes idle only after its response is sent.
  const sweeper = setInterval(() => app.server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => app.server.closeAllConnections(), GRACE_MS);
  await app.close();
  clearInterval(sweeper);
  clearTimeout(deadline);
}

export async function serve(options: ServeOptions): Promise<Server> {
  const { rateLimit, problems, redis, jobs = countCores() } = options;
  const data = resolve(options.data);
  const config = options.config && resolve(options.config);
  const sandbox = { config, secretFolders: [data, ...(problems === undefined ? [] : [resolve(problems)])] };
  const { languages, hasSandbox } = await inspectMachine(config, jobs);
  const lock = lockDataFolder(data);
  const database = openDatabase(data);
  const context = new ServerContext(database, { data, jobs, rateLimit, languages, sandbox, hasSandbox, redis });
  addQueueListeners(context);
  const app = await listen(context, options).catch((error: unknown) => {
    context.close();
    throw error;
  });
  // Without workers, take every language, so that a submission in an uninstalled one gets JE instead of waiting
  // forever.
  const languageIds = redis === undefined ? null : languages.map(({ id }) => id);
  const localDispatcher = new LocalDispatcher(context.queue, context.processes, {
    jobs,
    languageIds,
    getLocation: (id) => context.library.getLocation(id),
  });
  context.startBackgroundWork();
  const url = formatUrl(app.server.address() as AddressInfo);
  return {
    url,
    setupLink: context.users.hasAdmin() ? undefined : `${url}/setup#${context.setupToken}`,
    async close() {
      context.close();
      await Promise.all([drain(app), localDispatcher.close(), context.background.close()]);
      database.close();
      lock.close();
    },
  };
}
