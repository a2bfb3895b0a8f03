import { inOrder } from '../../base/in-order.js';
import { msg } from '../../i18n/message.js';
import { escapeFormula, formatSpreadsheet } from '../../report/csv.js';
import type { USER_ROUTES } from '../api/accounts.js';
import type { CreatedUser, NewUser, Reply } from '../api/index.js';
import { type AccountsFile, readAccounts } from '../imports/accounts-csv.js';
import type { Handlers } from '../http/handlers.js';
import { requireFound, HttpError } from '../base/http-error.js';
import { updateMembers } from '../contests/members.js';
import type { ServerContext } from '../context/server-context.js';
import { MAX_CONCURRENT_HASHES, hashPassword, generatePassword } from '../store/passwords.js';
import { LIFETIMES } from '../store/tokens.js';
import { formatTime } from '../base/time.js';

/**
 * A spreadsheet shows such a number unchanged. Others, such as 007, get a leading apostrophe, which sign-in ignores.
 */
const PLAIN_NUMBER = /^[1-9]\d{0,10}$/;

async function formatIssuedPasswords(users: CreatedUser[]): Promise<Reply<'POST /api/v1/password-issues'>> {
  const formatCell = (text: string): string => (PLAIN_NUMBER.test(text) ? text : escapeFormula(text));
  const rows = users.map(({ name, displayName, password }) => [formatCell(name), formatCell(displayName), password]);
  return { users, csv: await formatSpreadsheet([['name', 'display name', 'password'], ...rows]) };
}

/** Hashes each user's password, generating one where none is given. Only generated passwords are returned. */
async function hashPasswords<User>(
  wanted: readonly User[],
  getPassword: (user: User) => string | undefined,
): Promise<{ user: User; password: string | null; hash: string }[]> {
  const ready = [];
  const hashing = inOrder(wanted, MAX_CONCURRENT_HASHES, async (user) => {
    const given = getPassword(user);
    return {
      user,
      ...(given === undefined ? await generatePassword() : { password: null, hash: await hashPassword(given) }),
    };
  });
  for await (const one of hashing) ready.push(one);
  return ready;
}

export function createUserHandlers(context: ServerContext): Handlers<typeof USER_ROUTES> {
  const { database, users, groups, tokens, streams, scoreboards } = context;

  /** Makes the accounts, and the groups that are missing, all or none. `joining` has user names by group. */
  async function addAll(
    wanted: readonly NewUser[],
    joining: AccountsFile['groups'] = new Map(),
  ): Promise<CreatedUser[]> {
    const ready = await hashPasswords(wanted, ({ password }) => password);
    return database.transaction(() => {
      const created = ready.map(({ user, password, hash }) => ({ ...users.add(user, hash), password }));
      const changed = Array.from(joining, ([name, members]) => {
        const group = groups.byName(name) ?? groups.add(name);
        for (const member of members) groups.addMember(group, users.requireNamed(member, name).id);
        return group.id;
      });
      updateMembers(context, changed);
      return created;
    });
  }

  return {
    'GET /api/v1/users': () => users.all(),

    'POST /api/v1/users': async ({ body }) => requireFound((await addAll([body]))[0], 'account'),

    async 'POST /api/v1/user-imports'({ body }) {
      const file = readAccounts(body, (name) => users.byName(name));
      const issued = await formatIssuedPasswords(await addAll(file.accounts, file.groups));
      const names = new Set(Array.from(file.groups.keys(), (name) => groups.require(name).name));
      return { ...issued, groups: [...names], ignoredColumns: file.ignoredColumns };
    },

    async 'POST /api/v1/password-issues'({ account: admin, body }) {
      const named = body.names.map((name) => {
        const account = users.byName(name);
        if (!account) throw new HttpError(404, msg('there is no such account "{name}"', { name }));
        return account;
      });
      const accounts = [...new Map(named.map((account) => [account.id, account])).values()];
      const worker = accounts.find(({ role }) => role === 'worker');
      if (worker) throw new HttpError(409, msg('"{name}" is a worker, which has no password', { name: worker.name }));
      if (accounts.some(({ id }) => id === admin.id))
        throw new HttpError(409, 'leave out your own account; its page changes your password');
      const ready = await hashPasswords(accounts, () => undefined);
      database.transaction(() => {
        for (const { user, hash } of ready) {
          users.setPasswordHash(user, hash);
          tokens.revokeAll(user);
        }
      });
      for (const { id } of accounts) streams.end(id);
      return formatIssuedPasswords(ready.map(({ user, password }) => ({ ...user, password })));
    },

    'PATCH /api/v1/users/:name'({ params, body }) {
      const before = requireFound(users.byName(params.name), 'account');
      const account = { ...before, ...body, ...(before.role === 'worker' && { role: before.role }) };
      database.transaction(() => {
        users.save(account);
        // Revoke on enabling too, in case a token was issued while the account was disabled.
        if (account.disabled !== before.disabled) tokens.revokeAll(account);
      });
      scoreboards.reset();
      streams.end(account.id);
      return account;
    },

    'POST /api/v1/users/:name/reset-link'({ params }) {
      const account = requireFound(users.byName(params.name), 'account');
      if (account.role === 'worker') throw new HttpError(409, 'a worker has no password');
      return { path: `/reset#${tokens.issue(account, 'reset')}`, expiresAt: formatTime(Date.now() + LIFETIMES.reset) };
    },

    'PUT /api/v1/settings'({ body }) {
      users.saveSettings(body);
      return body;
    },
  };
}
