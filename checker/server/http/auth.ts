/** Authentication by API token or session cookie, CSRF protection, and the role check for each route. */
import { createHmac } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Access } from '../api/index.js';
import { HttpError } from '../base/http-error.js';
import { isSameToken, LIFETIMES, type Tokens } from '../store/tokens.js';
import type { Account } from '../store/users.js';
import { SECOND } from '../base/time.js';

const COOKIE = 'grundy_session';
const COOKIE_OPTIONS = { path: '/', httpOnly: true, sameSite: 'lax', secure: 'auto' } as const;

export function readSessionCookie(request: FastifyRequest): string | undefined {
  return request.cookies[COOKIE];
}

export function setSessionCookie(reply: FastifyReply, session: string | undefined): void {
  if (session === undefined) reply.clearCookie(COOKIE, COOKIE_OPTIONS);
  else reply.setCookie(COOKIE, session, { ...COOKIE_OPTIONS, maxAge: LIFETIMES.session / SECOND });
}

export function deriveCsrfToken(session: string): string {
  return createHmac('sha256', session).update('csrf').digest('hex');
}

function authenticate(request: FastifyRequest, access: Access, tokens: Tokens): Account | undefined {
  const { authorization = '', 'x-csrf-token': csrfToken, 'sec-fetch-site': fetchSite } = request.headers;
  const [, bearer] = /^Bearer +(.*)/i.exec(authorization) ?? [];
  if (bearer !== undefined) {
    const owner = tokens.findOwner(bearer, 'api');
    if (!owner) throw new HttpError(401, 'the token is not valid');
    return owner;
  }
  const isRead = request.method === 'GET' || request.method === 'HEAD';
  if (!isRead && (fetchSite === 'cross-site' || fetchSite === 'same-site'))
    throw new HttpError(403, 'the request comes from another site');
  const session = readSessionCookie(request);
  if (session === undefined) return undefined;
  const account = tokens.findOwner(session, 'session');
  if (!account || isRead || isSameToken(String(csrfToken), deriveCsrfToken(session))) return account;
  if (access === 'anyone') return undefined;
  throw new HttpError(403, 'the X-CSRF-Token is missing or out of date');
}

export function authorize(request: FastifyRequest, access: Access, tokens: Tokens): Account | undefined {
  const account = authenticate(request, access, tokens);
  if (!account) {
    if (access === 'anyone') return undefined;
    throw new HttpError(401, 'sign in first');
  }
  if ((access === 'worker') !== (account.role === 'worker'))
    throw new HttpError(403, access === 'worker' ? "this takes a worker's token" : 'a worker may only judge');
  if (access === 'admin' && account.role !== 'admin') throw new HttpError(403, 'only an admin may do this');
  return account;
}
