import { z } from 'zod';
import { LIMITS } from './limits.js';

/** An id that is safe in a URL, a header and a file name. */
export const Slug = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]{0,63}$/, 'expected up to 64 lower-case letters, digits, "-" and "_"');

export const Time = z.iso.datetime({ offset: true });

export const ById = z.object({ id: z.coerce.number<number>().int().positive() });

export const SingleLine = z
  .string()
  .trim()
  .min(1)
  .max(100)
  .regex(/^\P{Cc}*$/u, 'expected one line of text');

export const PageSize = z.coerce.number<number>().int().min(1).max(LIMITS.pageRows);

/** The body of every response with a status of 400 or above. */
export const ErrorBody = z.object({ message: z.string() });
export type ErrorBody = z.infer<typeof ErrorBody>;

/**
 * Who may call a route: anyone, any signed-in person, an admin, or a worker. Other callers get 401 or 403. A resource
 * that is hidden from the caller gets 404.
 */
export type Access = 'anyone' | 'user' | 'admin' | 'worker';

export interface Route {
  readonly summary: string;
  readonly access: Access;
  readonly params?: z.ZodType;
  readonly query?: z.ZodType;
  /** Keyed by lower-case header name. Headers that are not listed are allowed. */
  readonly headers?: z.ZodType;
  /** A JSON body. */
  readonly body?: z.ZodType;
  /** The media type of a file that is sent as the whole body. */
  readonly upload?: string;
  /** The default is `LIMITS.bodyBytes`. */
  readonly bodyBytes?: number;
  /** The default is 200 with a reply, and 204 without. */
  readonly status?: 201;
  /** A JSON reply. */
  readonly reply?: z.ZodType;
  /** The media type of a reply that is not JSON. */
  readonly download?: string;
}

/** Routes by method and path, as in "GET /api/v1/problems/:problem". */
export type RouteTable = Readonly<Record<string, Route>>;
