import { request } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';
import { type Client, createClient, openFolderProblems, type Server, startServer } from '../../support/server.js';
import { copyDataTemplate } from '../server/data-template.js';

/** Gives a test file a server, with the catalogue and the problems in this folder open for practice. */
export function withSite(problems?: string, moreFlags: string[] = []) {
  const flags = [...(problems ? ['--problems', problems] : []), ...moreFlags];
  const passwords = new Map<string, string>();
  let server: Server;
  let admin: Client;
  let ada: Client;

  beforeAll(async () => {
    const { data, accounts } = await copyDataTemplate();
    for (const { name, password } of Object.values(accounts)) passwords.set(name, password);
    server = await startServer({ data, flags });
    admin = createClient(server.url, accounts.admin.token);
    ada = createClient(server.url, accounts.ada.token);
    await openFolderProblems(admin);
  });
  afterAll(async () => void (await server.stop()));

  /** Creates the account if necessary, and returns its password. A generated one is much cheaper to hash. */
  async function ensureAccount(name: string, details = {}) {
    if (!passwords.has(name)) passwords.set(name, (await admin.post('users', { name, ...details })).password);
    return passwords.get(name)!;
  }

  /** Browser context options for a visitor signed in to this account, which is created if necessary. */
  async function signedIn(name: string, details = {}) {
    const data = { name, password: await ensureAccount(name, details) };
    const jar = await request.newContext();
    await jar.post(`${server.url}/api/v1/session`, { data, failOnStatusCode: true });
    const storageState = await jar.storageState();
    await jar.dispose();
    return { storageState };
  }

  return {
    get url() {
      return server.url;
    },
    get admin() {
      return admin;
    },
    get ada() {
      return ada;
    },
    ensureAccount,
    signedIn,
    stop: () => server.stop(),
    start: async () => void (server = await startServer({ flags, data: server.data, port: server.port })),
  };
}
