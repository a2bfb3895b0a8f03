import type { FastifyReply } from 'fastify';
import type { ACCOUNT_ROUTES } from '../api/accounts.js';
import type { Session } from '../api/index.js';
import { LIMITS } from '../api/limits.js';
import { csrfTokenOf, sessionOf, setSession } from '../http/door.js';
import type { Handlers } from '../http/handlers.js';
import { Refusal } from '../refusal.js';
import type { Site } from '../site.js';
import { hashOf, matches } from '../store/passwords.js';
import { isSameToken } from '../store/tokens.js';
import { type Account, keyOfName } from '../store/users.js';
import { Throttle } from '../throttle.js';
import { isoOf } from '../time.js';

export function accountRoutes(site: Site): Handlers<typeof ACCOUNT_ROUTES> {
  const { users, tokens, streams } = site;
  // The tightest is by name and address together, so that a rival elsewhere can't lock a contestant out with it.
  const guesses = new Throttle(LIMITS.guesses, 'wrong passwords');
  const guessesAtName = new Throttle(LIMITS.guessesAtName, 'wrong passwords');
  const hashings = new Throttle(LIMITS.hashingsPerAddress, 'wrong passwords and new accounts');

  function sessionView(user: Account | undefined, session: string | undefined): Session {
    const csrfToken = user && session !== undefined ? csrfTokenOf(session) : null;
    return {
      ...users.settings(),
      user: user ?? null,
      csrfToken,
      needsAdmin: !users.hasAdmin(),
      now: isoOf(Date.now()),
    };
  }

  function signIn(account: Account, reply: FastifyReply): Session {
    const session = tokens.issue(account, 'session');
    setSession(reply, session);
    return sessionView(account, session);
  }

  /** Each try counts from its start, so that many at once get no further than one by one. */
  async function holderOf(name: string, password: string, address: string): Promise<Account | undefined> {
    const key = keyOfName(name);
    const counts = [
      [guesses, `${address} ${key}`],
      [hashings, address],
      [guessesAtName, key],
    ] as const;
    for (const [throttle, by] of counts) await throttle.take(by);
    const account = users.byName(name);
    const hash = account && users.passwordHashOf(account);
    if (!(await matches(password, hash)) || account?.disabled) return undefined;
    // The password may have been replaced during the hashing.
    if (account && users.passwordHashOf(account) !== hash) return undefined;
    for (const [throttle, by] of counts) await throttle.giveBack(by);
    return account;
  }

  function setPassword(account: Account, hash: string, reply: FastifyReply): Session {
    site.database.transaction(() => {
      users.setPasswordHash(account, hash);
      tokens.revokeAll(account, 'session', 'reset');
    });
    streams.end(account.id);
    return signIn(account, reply);
  }

  return {
    'GET /api/v1/session': ({ account, request }) => sessionView(account, sessionOf(request)),

    async 'POST /api/v1/session'({ body, request, reply }) {
      const account = await holderOf(body.name, body.password, request.ip);
      if (!account) throw new Refusal(401, 'the name or the password is wrong');
      return signIn(account, reply);
    },

    'DELETE /api/v1/session'({ account, request, reply }) {
      tokens.revoke(sessionOf(request) ?? '');
      setSession(reply, undefined);
      streams.end(account.id);
    },

    async 'POST /api/v1/setup'({ body, reply }) {
      const hash = isSameToken(body.token, site.setupToken) ? await hashOf(body.password) : undefined;
      if (hash === undefined || users.hasAdmin()) throw new Refusal(403, 'the link is wrong, or has been used');
      return signIn(users.add({ ...body, role: 'admin' }, hash), reply);
    },

    async 'POST /api/v1/registrations'({ body, request, reply }) {
      if (!users.settings().registration) throw new Refusal(403, 'registration is closed');
      await hashings.take(request.ip);
      return signIn(users.add({ ...body, role: 'contestant' }, await hashOf(body.password)), reply);
    },

    async 'POST /api/v1/password-resets'({ body, reply }) {
      const hash = tokens.holderOf(body.token, 'reset') && (await hashOf(body.password));
      // Asked again, since the link may have been used during the hashing.
      const account = tokens.holderOf(body.token, 'reset');
      if (!account || !hash) throw new Refusal(403, 'the link is wrong, has expired or has been used');
      tokens.revokeAll(account, 'api');
      return setPassword(account, hash, reply);
    },

    async 'PUT /api/v1/account/password'({ account, body, request, reply }) {
      if (!(await holderOf(account.name, body.current, request.ip)))
        throw new Refusal(400, 'the current password is wrong');
      return setPassword(account, await hashOf(body.password), reply);
    },

    'POST /api/v1/account/token'({ account }) {
      const token = tokens.issue(account, 'api');
      streams.end(account.id);
      return { token };
    },
  };
}
