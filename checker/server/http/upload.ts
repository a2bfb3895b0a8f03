import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCodes, type FastifyRequest } from 'fastify';
import { UsageError } from '../../base/errors.js';
import { displayPath } from '../../base/paths.js';
import { discard } from '../../base/scratch.js';
import { HttpError } from '../base/http-error.js';

async function* readLimitedBody({ raw, headers, routeOptions }: FastifyRequest): AsyncGenerator<Buffer> {
  if (Number(headers['content-length']) > routeOptions.bodyLimit) throw new errorCodes.FST_ERR_CTP_BODY_TOO_LARGE();
  let length = 0;
  // Keep the connection open on an error, so that the 413 can be sent.
  for await (const chunk of raw.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((length += chunk.length) > routeOptions.bodyLimit) throw new errorCodes.FST_ERR_CTP_BODY_TOO_LARGE();
    yield chunk;
  }
}

/** Saves the body to a temporary file in `folder` while `work` runs. A `UsageError` from `work` becomes a 400. */
export async function withUpload<Value>(
  request: FastifyRequest,
  folder: string,
  work: (path: string) => Value | Promise<Value>,
): Promise<Value> {
  const path = join(folder, randomUUID());
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(path, readLimitedBody(request));
    return await work(path);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new HttpError(
      400,
      error.message
        .replace(`${displayPath(path)}:`, '')
        .replace(/^(?=\d+:)/, 'line ')
        .trim(),
    );
  } finally {
    discard(path);
  }
}
