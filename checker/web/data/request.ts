import type { ErrorBody, Reply, RouteName, RequestInput } from '../../server/api/index.js';
import { locale } from '../i18n/locale.js';
import { t } from '../i18n/translate.js';

export interface RequestParts<Name extends RouteName> {
  readonly params?: RequestInput<Name, 'params'>;
  readonly query?: RequestInput<Name, 'query'>;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: RequestInput<Name, 'body'>;
  /** A file to send as the whole body. */
  readonly upload?: Blob;
  /** Gives up if there is no reply by then. */
  readonly timeoutMs?: number;
}

export class RequestError extends Error {
  /** `status` is 0 if there was no response. */
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }

  /** The request may not have reached the server, or may have been carried out. A later one may succeed. */
  get isUncertain(): boolean {
    return this.status === 0 || this.status >= 500;
  }
}

/** The session state that requests need. `SessionProvider` keeps it up to date. */
export const credentials: { csrfToken: string; onAuthError?: (status: number, isWrite: boolean) => void } = {
  csrfToken: '',
};

function throwUnreachable(): never {
  throw new RequestError(t('The server cannot be reached.'), 0);
}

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
  const [method] = name.split(' ');
  const response = await fetch(buildApiUrl(name, parts), {
    method,
    headers: { ...parts.headers, 'Accept-Language': locale, 'X-CSRF-Token': credentials.csrfToken },
    body,
    signal: parts.timeoutMs === undefined ? null : AbortSignal.timeout(parts.timeoutMs),
  }).catch(throwUnreachable);
  if (response.ok)
    return (response.status === 204 ? undefined : await response.json().catch(throwUnreachable)) as Reply<Name>;
  // The session may have ended, or another tab may have replaced it.
  if (response.status === 401 || response.status === 403) credentials.onAuthError?.(response.status, method !== 'GET');
  // An error page from a proxy is not JSON.
  const errorBody = (await response
    .json()
    .catch(() => ({ message: t('The server answered {status}.', { status: response.status }) }))) as ErrorBody;
  throw new RequestError(errorBody.message, response.status);
}
