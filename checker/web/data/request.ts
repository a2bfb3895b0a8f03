import type { Fault, Reply, RouteName, Sent } from '../../server/api/index.js';

export interface Parts<Name extends RouteName> {
  readonly params?: Sent<Name, 'params'>;
  readonly query?: Sent<Name, 'query'>;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: Sent<Name, 'body'>;
  /** A file that is the whole body. */
  readonly upload?: Blob;
}

export class RequestError extends Error {
  /** `status` is 0 if no answer came. */
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** What requests need from the session, which keeps it up to date. */
export const credentials = { csrfToken: '', onRefused: (): void => undefined };

export function queryOf(values: object): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== '');
  return given.length === 0 ? '' : `?${new URLSearchParams(given as string[][]).toString()}`;
}

export function urlOf<Name extends RouteName>(name: Name, parts: Parts<Name> = {}): string {
  const params = (parts.params ?? {}) as Record<string, string | number>;
  const path = name
    .replace(/^\S+ /, '')
    .replaceAll(/:(\w+)/g, (_, key: string) => encodeURIComponent(params[key] ?? ''));
  return path + queryOf(parts.query ?? {});
}

/** Calls a route of the API by its name, which gives the types of its parts and its reply. */
export async function call<Name extends RouteName>(name: Name, parts: Parts<Name> = {}): Promise<Reply<Name>> {
  const body =
    parts.body === undefined ? parts.upload : new Blob([JSON.stringify(parts.body)], { type: 'application/json' });
  const response = await fetch(urlOf(name, parts), {
    method: name.split(' ')[0],
    headers: { ...parts.headers, 'X-CSRF-Token': credentials.csrfToken },
    body,
  }).catch(() => {
    throw new RequestError('The server cannot be reached.', 0);
  });
  if (response.ok) return (response.status === 204 ? undefined : await response.json()) as Reply<Name>;
  // The session may have ended, or another tab may have replaced it.
  if (response.status === 401 || response.status === 403) credentials.onRefused();
  // A proxy's refusal is not JSON.
  const fault = (await response.json().catch(() => ({ message: `The server answered ${response.status}.` }))) as Fault;
  throw new RequestError(fault.message, response.status);
}
