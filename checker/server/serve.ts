import type { AddressInfo } from 'node:net';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { codeOf, messageOf, UsageError } from '../errors.js';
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

export async function serve(options: ServeOptions): Promise<Server> {
  const { port, host, rateLimit, problems, jobs = availableParallelism() } = options;
  const [data, config] = [resolve(options.data), options.config && resolve(options.config)];
  const confinement = { config, secretFolders: [data, ...(problems === undefined ? [] : [resolve(problems)])] };
  const languages = await installedLanguages(config);
  const database = openDatabase(data);
  const lock = lockDataFolder(data);
  const site = new Site(database, { data, jobs, rateLimit, languages, confinement });
  await site.library.load(problems);
  const app = await appOf(site);
  await app.listen({ port, host }).catch((error: unknown) => {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'the port is in use. Give another with --port.' : messageOf(error);
    throw new UsageError(`cannot listen on ${host}:${port}: ${cause}`);
  });
  const loop = new JudgingLoop(site.queue, { jobs, confinement, placeOf: (id) => site.library.byId(id) });
  const url = urlOf(app.server.address() as AddressInfo);
  return {
    url,
    setupLink: site.users.hasAdmin() ? undefined : `${url}/setup#${site.setupToken}`,
    async close() {
      site.ticker.close();
      site.streams.end();
      // A connection becomes idle only once its answer is out.
      const sweeper = setInterval(() => app.server.closeIdleConnections(), 50);
      const deadline = setTimeout(() => app.server.closeAllConnections(), GRACE_MS);
      await Promise.all([app.close(), loop.close()]);
      clearInterval(sweeper);
      clearTimeout(deadline);
      database.close();
      lock.close();
    },
  };
}
