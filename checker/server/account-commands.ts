/** The `grundy user` commands. They open the database directly, so they work whether or not a server is running. */
import { UsageError } from '../base/errors.js';
import { UserName } from './api/accounts.js';
import type { AccountKind } from './api/index.js';
import { HttpError } from './base/http-error.js';
import { type Database, openDatabase, requireDatabase } from './store/database.js';
import { generatePassword } from './store/passwords.js';
import { Tokens } from './store/tokens.js';
import { Users } from './store/users.js';

export interface Credentials {
  readonly name: string;
  readonly role: AccountKind;
  readonly token: string;
  /** Null for a worker. */
  readonly password: string | null;
}

function withAccounts<Value>(data: string, work: (users: Users, tokens: Tokens) => Value): Value {
  const database: Database = openDatabase(data);
  try {
    const users = new Users(database);
    return database.transaction(() => work(users, new Tokens(database, users)));
  } catch (error) {
    throw error instanceof HttpError ? new UsageError(error.message) : error;
  } finally {
    database.close();
  }
}

export async function addUser(data: string, requestedName: string, role: AccountKind): Promise<Credentials> {
  const { data: name, error } = UserName.safeParse(requestedName);
  if (error) throw new UsageError(`the name "${requestedName}": ${error.issues[0]?.message ?? ''}`);
  const { password = null, hash = null } = role === 'worker' ? {} : await generatePassword();
  return withAccounts(data, (users, tokens) => {
    return { name, role, token: tokens.issue(users.add({ name, role }, hash), 'api'), password };
  });
}

/** Replaces an account's password and API token, and revokes its sessions. For a locked-out admin or a lost token. */
export async function resetUser(data: string, name: string): Promise<Credentials> {
  requireDatabase(data);
  const { password, hash } = await generatePassword();
  return withAccounts(data, (users, tokens) => {
    const account = users.byName(name);
    if (!account) throw new UsageError(`nobody is called "${name}"`);
    const isWorker = account.role === 'worker';
    if (!isWorker) users.setPasswordHash(account, hash);
    tokens.revokeAll(account);
    const token = tokens.issue(account, 'api');
    return { name: account.name, role: account.role, token, password: isWorker ? null : password };
  });
}
