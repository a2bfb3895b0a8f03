import type { ErrorBody, Reply, RouteName, RequestInput } from '../../server/api/index.js';
import { locale } from '../i18n/locale.js';

export interface RequestParts<Name extends RouteName> {
  readonly params?: RequestInput<Name, 'params'>;
  readonly query?: RequestInput<Name, 'query'>;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: RequestInput<Name, 'body'>;
  /** A file to send as the whole body. */
  readonly upload?: Blob;
}

export class RequestError extends Error {
  /** `status` is 0 if there was no response. */
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** The session state that requests need. `SessionProvider` keeps it up to date. */
export const credentials = { csrfToken: '', onAuthError: (): void => undefined };

export function buildQuery(values: object): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== '');
  return given.length === 0 ? '' : `?${new URLSearchParams(given as string[][]).toString()}`;
}

export function buildApiUrl<Name extends RouteName>(name: Name, parts: RequestParts<Name> = {}): string {
  const params = (parts.params ?? {}) as Record<string, string | number>;
  const path = name
    .replace(/^\S+ /, '')
    .replaceAll(/:(\w+)/g, (_, key: string) => encodeURIComponent(params[key] ?? ''));
  return path + buildQuery(parts.query ?? {});
}

/** Calls an API route. The route's name determines the types of the request and the reply. */
export async function callApi<Name extends RouteName>(
  name: Name,
  parts: RequestParts<Name> = {},
): Promise<Reply<Name>> {
  const body =
    parts.body === undefined ? parts.upload : new Blob([JSON.stringify(parts.body)], { type: 'application/json' });
  const response = await fetch(buildApiUrl(name, parts), {
    method: name.split(' ')[0],
    headers: { ...parts.headers, 'Accept-Language': locale, 'X-CSRF-Token': credentials.csrfToken },
    body,
  }).catch(() => {
    throw new RequestError('The server cannot be reached.', 0);
  });
  if (response.ok) return (response.status === 204 ? undefined : await response.json()) as Reply<Name>;
  // The session may have ended, or another tab may have replaced it.
  if (response.status === 401 || response.status === 403) credentials.onAuthError();
  // An error page from a proxy is not JSON.
  const errorBody = (await response
    .json()
    .catch(() => ({ message: `The server answered ${response.status}.` }))) as ErrorBody;
  throw new RequestError(errorBody.message, response.status);
}
