import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { KIB } from '../../base/limits.js';
import { log } from '../log.js';
import { Refusal } from '../refusal.js';

export function isDiskFault(error: unknown): boolean {
  return /^(?:SQLITE_(?:FULL|IOERR)|ENOSPC|EDQUOT|EFBIG)/.test((error as NodeJS.ErrnoException).code ?? '');
}

function refusalOf(error: FastifyError, request: FastifyRequest): Refusal {
  if (error instanceof Refusal) return error;
  const { validation: [issue] = [], statusCode = 500, message } = error;
  if (issue) {
    const field = issue.instancePath.slice(1).replaceAll('/', '.') || error.validationContext;
    return new Refusal(400, `${field ?? ''}: ${issue.message?.replace(/^Invalid \w+: /, '') ?? ''}`);
  }
  if (statusCode === 413)
    return new Refusal(413, `the body is larger than the limit of ${request.routeOptions.bodyLimit / KIB} KiB`);
  if (statusCode === 415) return new Refusal(415, 'send the body with "Content-Type: application/json"');
  if (statusCode < 500) return new Refusal(statusCode, message);
  log(`${request.method} ${request.routeOptions.url ?? ''}: ${message}`);
  return isDiskFault(error)
    ? new Refusal(507, "the server can't write to its disk, so nothing was saved")
    : new Refusal(500, 'the server failed, and its log says why');
}

/** Every error is answered as a `Fault`, and none tells of the server's insides. */
export function answerFault(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const { statusCode, message, retryAfterSeconds } = refusalOf(error, request);
  if (retryAfterSeconds !== undefined) reply.header('retry-after', retryAfterSeconds);
  if (statusCode === 401) reply.header('www-authenticate', 'Bearer');
  reply.code(statusCode).type('application/json').send({ message });
}
