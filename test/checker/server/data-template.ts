/** Copying the catalogue and adding accounts costs twice as much as starting a server, so a test run does it once. */
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { folderWith } from '../../support/files.js';
import { addUser, startServer } from '../../support/server.js';

const TEMPLATE = join(process.env.GRUNDY_TEST_FILES!, 'server-template');
const ACCOUNT_FLAGS = { admin: ['--admin'], ada: [], bob: [], judges: ['--worker'] };

type Accounts = Record<keyof typeof ACCOUNT_FLAGS, { name: string; password: string; token: string }>;

async function createTemplate() {
  const draft = folderWith();
  const server = await startServer({ data: join(draft, 'data') });
  await server.stop();
  const accounts = {};
  for (const [name, flags] of Object.entries(ACCOUNT_FLAGS))
    accounts[name] = await addUser(server.data, name, ...flags);
  writeFileSync(join(draft, 'accounts.json'), JSON.stringify(accounts));
  try {
    renameSync(draft, TEMPLATE);
  } catch (error) {
    // Another test file may have created it first.
    if (!existsSync(TEMPLATE)) throw error;
  }
}

/** Returns a new data folder that has the catalogue, an admin, two contestants and a worker's account. */
export async function copyDataTemplate() {
  if (!existsSync(TEMPLATE)) await createTemplate();
  const data = join(folderWith(), 'data');
  // Tests check the permissions that the server gave its files, and Node 24's cpSync does not keep those of folders.
  await execa('cp', ['-a', join(TEMPLATE, 'data'), data]);
  return { data, accounts: JSON.parse(readFileSync(join(TEMPLATE, 'accounts.json'), 'utf8')) as Accounts };
}
