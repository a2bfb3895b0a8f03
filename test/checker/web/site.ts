import { request } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';
import { type Client, openFolderProblems, type Server, startServer } from '../../support/server.js';

export const PASSWORD = 'correct horse';

/** Gives a test file a server, with the catalogue and the problems in this folder. Opening them creates an admin. */
export function withSite(problems?: string, { opensProblems = true, flags: more = [] as string[] } = {}) {
  const flags = [...(problems ? ['--problems', problems] : []), ...more];
  let server: Server;
  let admin: Promise<Client> | undefined;
  const accounts = new Map<string, Promise<object>>();

  beforeAll(async () => {
    server = await startServer({ flags });
    if (problems && opensProblems) await openFolderProblems(await api());
  });
  afterAll(async () => void (await server.stop()));

  /** An admin's client. The first call creates an admin, which invalidates the setup link. */
  const api = () => (admin ??= server.user('robot', '--admin'));

  async function newAccount(name: string, details: object) {
    const role = name === 'admin' ? 'admin' : 'contestant';
    await (await api()).post('users', { name, role, password: PASSWORD, ...details });
    const jar = await request.newContext();
    await jar.post(`${server.url}/api/v1/session`, { data: { name, password: PASSWORD }, failOnStatusCode: true });
    const storageState = await jar.storageState();
    await jar.dispose();
    return { storageState };
  }

  return {
    get url() {
      return server.url;
    },
    get setupLink() {
      return server.setupLink;
    },
    api,
    user: (name: string, ...args: string[]) => server.user(name, ...args),
    /** Browser context options for a visitor signed in to this account, which is created if necessary. */
    signedIn(name: string, details = {}) {
      if (!accounts.has(name)) accounts.set(name, newAccount(name, details));
      return accounts.get(name)!;
    },
    stop: () => server.stop(),
    start: async () => void (server = await startServer({ flags, data: server.data, port: server.port })),
  };
}
