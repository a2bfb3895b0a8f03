import { inOrder } from '../../base/in-order.js';
import { escapeFormula, formatSpreadsheet } from '../../report/csv.js';
import type { USER_ROUTES } from '../api/accounts.js';
import type { CreatedUser, NewUser, Reply } from '../api/index.js';
import { readAccounts } from '../files/accounts.js';
import type { Handlers } from '../http/handlers.js';
import { found, Refusal } from '../refusal.js';
import type { Site } from '../site.js';
import { HASHES_AT_ONCE, hashOf, madeUpPassword } from '../store/passwords.js';
import { LIFETIMES } from '../store/tokens.js';
import { isoOf } from '../time.js';

/** A spreadsheet shows such a number as it is. Others, such as 007, need an apostrophe, which signing in ignores. */
const PLAIN_NUMBER = /^[1-9]\d{0,10}$/;

async function handOutOf(users: CreatedUser[]): Promise<Reply<'POST /api/v1/password-issues'>> {
  const cell = (text: string): string => (PLAIN_NUMBER.test(text) ? text : escapeFormula(text));
  const rows = users.map(({ name, displayName, password }) => [cell(name), cell(displayName), password]);
  return { users, csv: await formatSpreadsheet([['name', 'display name', 'password'], ...rows]) };
}

/** Each user with a password's hash, and with the password itself if it had to be made up. */
async function withHashes<User>(
  wanted: readonly User[],
  passwordOf: (user: User) => string | undefined,
): Promise<{ user: User; password: string | null; hash: string }[]> {
  const ready = [];
  const hashing = inOrder(wanted, HASHES_AT_ONCE, async (user) => {
    const given = passwordOf(user);
    return { user, ...(given === undefined ? await madeUpPassword() : { password: null, hash: await hashOf(given) }) };
  });
  for await (const one of hashing) ready.push(one);
  return ready;
}

export function userRoutes({ database, users, tokens, streams, scoreboards }: Site): Handlers<typeof USER_ROUTES> {
  async function addAll(wanted: readonly NewUser[]): Promise<CreatedUser[]> {
    const ready = await withHashes(wanted, ({ password }) => password);
    return database.transaction(() =>
      ready.map(({ user, password, hash }) => ({ ...users.add(user, hash), password })),
    );
  }

  return {
    'GET /api/v1/users': () => users.all(),

    'POST /api/v1/users': async ({ body }) => found((await addAll([body]))[0], 'account'),

    async 'POST /api/v1/user-imports'({ body }) {
      const { accounts, ignoredColumns } = readAccounts(body, (name) => users.byName(name) !== undefined);
      return { ...(await handOutOf(await addAll(accounts))), ignoredColumns };
    },

    async 'POST /api/v1/password-issues'({ account: admin, body }) {
      const named = body.names.map((name) => found(users.byName(name), `account "${name}"`));
      const accounts = [...new Map(named.map((account) => [account.id, account])).values()];
      const worker = accounts.find(({ role }) => role === 'worker');
      if (worker) throw new Refusal(409, `"${worker.name}" is a worker, which has no password`);
      if (accounts.some(({ id }) => id === admin.id))
        throw new Refusal(409, 'leave out your own account; its page changes your password');
      const ready = await withHashes(accounts, () => undefined);
      database.transaction(() => {
        for (const { user, hash } of ready) {
          users.setPasswordHash(user, hash);
          tokens.revokeEvery(user);
        }
      });
      for (const { id } of accounts) streams.end(id);
      return handOutOf(ready.map(({ user, password }) => ({ ...user, password })));
    },

    'PATCH /api/v1/users/:name'({ params, body }) {
      const before = found(users.byName(params.name), 'account');
      const account = { ...before, ...body, ...(before.role === 'worker' && { role: before.role }) };
      database.transaction(() => {
        users.save(account);
        // On enabling too, for whatever was issued in between.
        if (account.disabled !== before.disabled) tokens.revokeEvery(account);
      });
      scoreboards.reset();
      streams.end(account.id);
      return account;
    },

    'POST /api/v1/users/:name/reset-link'({ params }) {
      const account = found(users.byName(params.name), 'account');
      if (account.role === 'worker') throw new Refusal(409, 'a worker has no password');
      return { path: `/reset#${tokens.issue(account, 'reset')}`, expiresAt: isoOf(Date.now() + LIFETIMES.reset) };
    },

    'PUT /api/v1/settings'({ body }) {
      users.saveSettings(body);
      return body;
    },
  };
}
