import { inOrder } from '../../in-order.js';
import { asText, spreadsheetOf } from '../../report/csv.js';
import type { USER_ROUTES } from '../api/accounts.js';
import type { CreatedUser, NewUser } from '../api/index.js';
import { readAccounts } from '../files/accounts.js';
import type { Handlers } from '../http/handlers.js';
import { found, Refusal } from '../refusal.js';
import type { Site } from '../site.js';
import { HASHES_AT_ONCE, hashOf, madeUpPassword } from '../store/passwords.js';
import { LIFETIMES } from '../store/tokens.js';
import { isoOf } from '../time.js';

export function userRoutes({ database, users, tokens, streams, scoreboards }: Site): Handlers<typeof USER_ROUTES> {
  async function addAll(wanted: readonly NewUser[]): Promise<CreatedUser[]> {
    const hashing = inOrder(wanted, HASHES_AT_ONCE, async (user) => ({
      user,
      ...(user.password === undefined ? await madeUpPassword() : { password: null, hash: await hashOf(user.password) }),
    }));
    const ready: { user: NewUser; password: string | null; hash: string }[] = [];
    for await (const one of hashing) ready.push(one);
    return database.transaction(() =>
      ready.map(({ user, password, hash }) => ({ ...users.add(user, hash), password })),
    );
  }

  return {
    'GET /api/v1/users': () => users.all(),

    'POST /api/v1/users': async ({ body }) => found((await addAll([body]))[0], 'account'),

    async 'POST /api/v1/user-imports'({ body }) {
      const created = await addAll(readAccounts(body, (name) => users.byName(name) !== undefined));
      const rows = created.map(({ name, displayName, password }) => [asText(name), asText(displayName), password]);
      return { users: created, csv: await spreadsheetOf([['name', 'display name', 'password'], ...rows]) };
    },

    'PATCH /api/v1/users/:name'({ params, body }) {
      const before = found(users.byName(params.name), 'account');
      const account = { ...before, ...body, ...(before.role === 'worker' && { role: before.role }) };
      users.save(account);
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
