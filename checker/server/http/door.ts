/** Who a request is from, and whether they may make it. */
import { createHmac } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Access } from '../api/index.js';
import { Refusal } from '../refusal.js';
import { isSameToken, LIFETIMES, type Tokens } from '../store/tokens.js';
import type { Account } from '../store/users.js';
import { SECOND } from '../time.js';

const COOKIE = 'grundy_session';
const COOKIE_OPTIONS = { path: '/', httpOnly: true, sameSite: 'lax', secure: 'auto' } as const;

export function sessionOf(request: FastifyRequest): string | undefined {
  return request.cookies[COOKIE];
}

export function setSession(reply: FastifyReply, session: string | undefined): void {
  if (session === undefined) reply.clearCookie(COOKIE, COOKIE_OPTIONS);
  else reply.setCookie(COOKIE, session, { ...COOKIE_OPTIONS, maxAge: LIFETIMES.session / SECOND });
}

export function csrfTokenOf(session: string): string {
  return createHmac('sha256', session).update('csrf').digest('hex');
}

function accountOf(request: FastifyRequest, access: Access, tokens: Tokens): Account | undefined {
  const { authorization = '', 'x-csrf-token': csrfToken, 'sec-fetch-site': site } = request.headers;
  const [, bearer] = /^Bearer +(.*)/i.exec(authorization) ?? [];
  if (bearer !== undefined) {
    const holder = tokens.holderOf(bearer, 'api');
    if (!holder) throw new Refusal(401, 'the token is not valid');
    return holder;
  }
  const reads = request.method === 'GET' || request.method === 'HEAD';
  if (!reads && (site === 'cross-site' || site === 'same-site'))
    throw new Refusal(403, 'the request comes from another site');
  const session = sessionOf(request);
  if (session === undefined) return undefined;
  const account = tokens.holderOf(session, 'session');
  if (!account || reads || isSameToken(String(csrfToken), csrfTokenOf(session))) return account;
  if (access === 'anyone') return undefined;
  throw new Refusal(403, 'the X-CSRF-Token is missing or out of date');
}

export function admit(request: FastifyRequest, access: Access, tokens: Tokens): Account | undefined {
  const account = accountOf(request, access, tokens);
  if (!account) {
    if (access === 'anyone') return undefined;
    throw new Refusal(401, 'sign in first');
  }
  if ((access === 'worker') !== (account.role === 'worker'))
    throw new Refusal(403, access === 'worker' ? "this takes a worker's token" : 'a worker may only judge');
  if (access === 'admin' && account.role !== 'admin') throw new Refusal(403, 'only an admin may do this');
  return account;
}
