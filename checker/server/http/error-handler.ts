import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { zhCN } from 'zod/locales';
import { KIB } from '../../base/limits.js';
import { type Message, msg, nest } from '../../i18n/message.js';
import { log } from '../base/log.js';
import { HttpError } from '../base/http-error.js';
import { hideServerPaths } from '../base/server-paths.js';
import { chooseTranslator } from '../locales/translators.js';

function isDiskError(error: unknown): boolean {
  return /^(?:SQLITE_(?:FULL|IOERR)|ENOSPC|EDQUOT|EFBIG)/.test((error as NodeJS.ErrnoException).code ?? '');
}

const ZOD_LOCALES = { en: undefined, zh: zhCN().localeError };

/** Fastify validates in English, so this validates again in the caller's language. */
function describeInvalidPart(request: FastifyRequest, part: NonNullable<FastifyError['validationContext']>): Message {
  const schema = request.routeOptions.schema?.[part] as z.ZodType;
  const input = request[part === 'querystring' ? 'query' : part] ?? null;
  const [issue] = schema.safeParse(input, { error: ZOD_LOCALES[chooseTranslator(request).locale] }).error?.issues ?? [];
  // A schema's own message is in English whatever the locale, and the catalogue translates it.
  const fault = nest(issue?.message.replace(/^Invalid \w+: /, '') ?? '');
  return msg('{field}: {fault}', { field: issue?.path.length ? issue.path.join('.') : part, fault });
}

function toHttpError(error: FastifyError, request: FastifyRequest): HttpError {
  if (error instanceof HttpError) return error;
  const { validationContext, statusCode = 500, message } = error;
  if (validationContext) return new HttpError(400, describeInvalidPart(request, validationContext));
  if (statusCode === 413)
    return new HttpError(
      413,
      msg('the body is larger than the limit of {size} KiB', { size: request.routeOptions.bodyLimit / KIB }),
    );
  if (statusCode === 415) return new HttpError(415, 'send the body with "Content-Type: application/json"');
  if (statusCode < 500) return new HttpError(statusCode, message);
  log(`${request.method} ${request.routeOptions.url ?? ''}: ${message}`);
  return isDiskError(error)
    ? new HttpError(507, "the server can't write to its disk, so nothing was saved")
    : new HttpError(500, 'the server failed, and its log says why');
}

/** Sends every error as an `ErrorBody`. The details of an internal error go only to the log. */
export function handleError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const { statusCode, reason, retryAfterSeconds } = toHttpError(error, request);
  const message = hideServerPaths(chooseTranslator(request).translate(reason));
  if (retryAfterSeconds !== undefined) reply.header('retry-after', retryAfterSeconds);
  if (statusCode === 401) reply.header('www-authenticate', 'Bearer');
  reply.code(statusCode).type('application/json').send({ message });
}
