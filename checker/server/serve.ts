import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { countCores } from '../base/cores.js';
import { systemErrorCode, errorMessage, UsageError } from '../base/errors.js';
import { appOf } from './http/app.js';
import { installedLanguages } from './judging/languages.js';
import { JudgingLoop } from './judging/loop.js';
import { Site } from './site.js';
import { lockDataFolder, openDatabase } from './store/database.js';
import { SECOND } from './time.js';

/** How long requests that are under way may take to end once the server is stopping. */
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
  /** The link that makes the first admin, unless there is one. */
  readonly setupLink: string | undefined;
  readonly close: () => Promise<void>;
}

function urlOf({ address, family, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://localhost:${port}`;
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`;
}

async function listening(site: Site, { port, host, problems }: ServeOptions): Promise<FastifyInstance> {
  await site.library.load(problems);
  const app = await appOf(site);
  await app.listen({ port, host }).catch((error: unknown) => {
    const cause =
      systemErrorCode(error) === 'EADDRINUSE' ? 'the port is in use. Give another with --port.' : errorMessage(error);
    throw new UsageError(`cannot listen on ${host}:${port}: ${cause}`);
  });
  return app;
}

async function drain(app: FastifyInstance): Promise<void> {
  // A connection becomes idle only once its answer is out.
  const sweeper = setInterval(() => app.server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => app.server.closeAllConnections(), GRACE_MS);
  await app.close();
  clearInterval(sweeper);
  clearTimeout(deadline);
}

export async function serve(options: ServeOptions): Promise<Server> {
  const { rateLimit, problems, redis, jobs = countCores() } = options;
  const [data, config] = [resolve(options.data), options.config && resolve(options.config)];
  const confinement = { config, secretFolders: [data, ...(problems === undefined ? [] : [resolve(problems)])] };
  const languages = await installedLanguages(config, jobs);
  const lock = lockDataFolder(data);
  const database = openDatabase(data);
  const site = new Site(database, { data, jobs, rateLimit, languages, confinement, redis });
  const app = await listening(site, options).catch((error: unknown) => {
    site.close();
    throw error;
  });
  // With no worker to leave it to, work in a language that has gone ends as JE.
  const skills = redis === undefined ? null : languages.map(({ id }) => id);
  const loop = new JudgingLoop(site.queue, { jobs, skills, confinement, placeOf: (id) => site.library.placeOf(id) });
  const url = urlOf(app.server.address() as AddressInfo);
  return {
    url,
    setupLink: site.users.hasAdmin() ? undefined : `${url}/setup#${site.setupToken}`,
    async close() {
      site.close();
      await Promise.all([drain(app), loop.close()]);
      database.close();
      lock.close();
    },
  };
}
