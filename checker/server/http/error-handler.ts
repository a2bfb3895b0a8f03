import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { KIB } from '../../base/limits.js';
import { log } from '../base/log.js';
import { HttpError } from '../base/http-error.js';
import { chooseTranslator } from '../locales/translators.js';

export function isDiskError(error: unknown): boolean {
  return /^(?:SQLITE_(?:FULL|IOERR)|ENOSPC|EDQUOT|EFBIG)/.test((error as NodeJS.ErrnoException).code ?? '');
}

function toHttpError(error: FastifyError, request: FastifyRequest): HttpError {
  if (error instanceof HttpError) return error;
  const { validation: [issue] = [], statusCode = 500, message } = error;
  if (issue) {
    const field = issue.instancePath.slice(1).replaceAll('/', '.') || error.validationContext;
    return new HttpError(400, `${field ?? ''}: ${issue.message?.replace(/^Invalid \w+: /, '') ?? ''}`);
  }
  if (statusCode === 413)
    return new HttpError(413, `the body is larger than the limit of ${request.routeOptions.bodyLimit / KIB} KiB`);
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
  const message = chooseTranslator(request).translate(reason);
  if (retryAfterSeconds !== undefined) reply.header('retry-after', retryAfterSeconds);
  if (statusCode === 401) reply.header('www-authenticate', 'Bearer');
  reply.code(statusCode).type('application/json').send({ message });
}
