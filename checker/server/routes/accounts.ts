import type { FastifyReply } from 'fastify';
import { msg } from '../../i18n/message.js';
import type { ACCOUNT_ROUTES } from '../api/accounts.js';
import type { Session } from '../api/index.js';
import { LIMITS } from '../api/limits.js';
import { deriveCsrfToken, readSessionCookie, setSessionCookie } from '../http/auth.js';
import type { Handlers } from '../http/handlers.js';
import { HttpError } from '../base/http-error.js';
import type { ServerContext } from '../context/server-context.js';
import { hashPassword, verifyPassword } from '../store/passwords.js';
import { isSameToken } from '../store/tokens.js';
import { type Account, toNameKey } from '../store/users.js';
import { RateLimiter } from '../http/rate-limiter.js';
import { formatTime } from '../base/time.js';

export function createAccountHandlers(context: ServerContext): Handlers<typeof ACCOUNT_ROUTES> {
  const { users, tokens, streams } = context;
  // The strictest limit is per name and address, so that a rival at another address cannot use it to lock someone out.
  const guessesByAddressAndName = new RateLimiter(LIMITS.wrongPasswordsPerAddressAndName, msg('wrong passwords'));
  const guessesByName = new RateLimiter(LIMITS.wrongPasswordsPerName, msg('wrong passwords'));
  const hashesByAddress = new RateLimiter(LIMITS.hashesPerAddress, msg('wrong passwords and new accounts'));

  function toSessionView(user: Account | undefined, session: string | undefined): Session {
    const csrfToken = user && session !== undefined ? deriveCsrfToken(session) : null;
    return {
      ...users.getSettings(),
      user: user ?? null,
      csrfToken,
      needsAdmin: !users.hasAdmin(),
      now: formatTime(Date.now()),
    };
  }

  function signIn(account: Account, reply: FastifyReply): Session {
    const session = tokens.issue(account, 'session');
    setSessionCookie(reply, session);
    return toSessionView(account, session);
  }

  /** An attempt is counted before hashing and refunded on success, so parallel guesses cannot exceed the limits. */
  async function checkCredentials(name: string, password: string, address: string): Promise<Account | undefined> {
    const key = toNameKey(name);
    const limits = [
      [guessesByAddressAndName, `${address} ${key}`],
      [hashesByAddress, address],
      [guessesByName, key],
    ] as const;
    for (const [limiter, limiterKey] of limits) await limiter.consume(limiterKey);
    const account = users.byName(name);
    const hash = account && users.getPasswordHash(account);
    if (!(await verifyPassword(password, hash)) || account?.disabled) return undefined;
    // The password may have changed while it was being hashed.
    if (account && users.getPasswordHash(account) !== hash) return undefined;
    for (const [limiter, limiterKey] of limits) await limiter.refund(limiterKey);
    return account;
  }

  function setPassword(account: Account, hash: string, reply: FastifyReply): Session {
    context.database.transaction(() => {
      users.setPasswordHash(account, hash);
      tokens.revokeKinds(account, 'session', 'reset');
    });
    streams.end(account.id);
    return signIn(account, reply);
  }

  return {
    'GET /api/v1/session': ({ account, request }) => toSessionView(account, readSessionCookie(request)),

    async 'POST /api/v1/session'({ body, request, reply }) {
      const account = await checkCredentials(body.name, body.password, request.ip);
      if (!account) throw new HttpError(401, 'the name or the password is wrong');
      return signIn(account, reply);
    },

    'DELETE /api/v1/session'({ account, request, reply }) {
      tokens.revoke(readSessionCookie(request) ?? '');
      setSessionCookie(reply, undefined);
      streams.end(account.id);
    },

    async 'POST /api/v1/setup'({ body, reply }) {
      const hash = isSameToken(body.token, context.setupToken) ? await hashPassword(body.password) : undefined;
      if (hash === undefined || users.hasAdmin()) throw new HttpError(403, 'the link is wrong, or has been used');
      return signIn(users.add({ ...body, role: 'admin' }, hash), reply);
    },

    async 'POST /api/v1/registrations'({ body, request, reply }) {
      if (!users.getSettings().registration) throw new HttpError(403, 'registration is closed');
      await hashesByAddress.consume(request.ip);
      return signIn(users.add({ ...body, role: 'contestant' }, await hashPassword(body.password)), reply);
    },

    async 'POST /api/v1/password-resets'({ body, reply }) {
      const hash = tokens.findOwner(body.token, 'reset') && (await hashPassword(body.password));
      // Check again, because the link may have been used while the password was being hashed.
      const account = tokens.findOwner(body.token, 'reset');
      if (!account || !hash) throw new HttpError(403, 'the link is wrong, has expired or has been used');
      tokens.revokeKinds(account, 'api');
      return setPassword(account, hash, reply);
    },

    async 'PUT /api/v1/account/password'({ account, body, request, reply }) {
      if (!(await checkCredentials(account.name, body.current, request.ip)))
        throw new HttpError(400, 'the current password is wrong');
      return setPassword(account, await hashPassword(body.password), reply);
    },

    'POST /api/v1/account/token'({ account }) {
      const token = tokens.issue(account, 'api');
      streams.end(account.id);
      return { token };
    },
  };
}
