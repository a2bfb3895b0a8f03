import { createReadStream } from 'node:fs';
import manifest from '../../../package.json' with { type: 'json' };
import { errorMessage } from '../../base/errors.js';
import { msg } from '../../i18n/message.js';
import type { WORKER_ROUTES } from '../api/workers.js';
import { RawReply, type Handlers } from '../http/handlers.js';
import { requireFound, HttpError } from '../base/http-error.js';
import type { WorkerRegistry } from '../dispatch/worker-registry.js';
import type { ServerContext } from '../context/server-context.js';

export function createWorkerHandlers(context: ServerContext): Handlers<typeof WORKER_ROUTES> {
  function requireRegistry(): WorkerRegistry {
    if (!context.workerRegistry) throw new HttpError(409, 'the server runs without --redis, so it takes no workers');
    return context.workerRegistry;
  }

  return {
    'PUT /api/v1/workers/:worker'({ params, body }) {
      // Another version might generate other tests, or give other verdicts.
      if (body.version !== manifest.version)
        throw new HttpError(
          409,
          msg('the server is Grundy {server}, and the worker {worker}', {
            server: manifest.version,
            worker: body.version,
          }),
        );
      return requireRegistry().recordHeartbeat(params.worker, body);
    },

    'DELETE /api/v1/workers/:worker': ({ params }) => requireRegistry().remove(params.worker),

    'POST /api/v1/workers/:worker/claims'({ params, body }) {
      const [ticket, request] = requireRegistry().claim(params.worker, body.judging) ?? [];
      if (!ticket || !request) return { claim: null };
      try {
        const { hash, isFolder, timeLimit, editsHash } = context.library.require(request.problem);
        const bundle = { hash, isFolder, timeLimit: timeLimit ?? undefined, edits: editsHash ?? undefined };
        return { claim: { ticket, order: request, bundle } };
      } catch (error) {
        requireRegistry().recordReport(params.worker, ticket, { type: 'fail', reason: errorMessage(error) });
        return { claim: null };
      }
    },

    'POST /api/v1/workers/:worker/reports': ({ params, body }) => ({
      counted: requireRegistry().recordReport(params.worker, body.ticket, body.report),
    }),

    'GET /api/v1/bundles/:hash'({ params }) {
      const path = requireFound(context.packages.findFile(params.hash), 'bundle');
      return new RawReply('application/zip', createReadStream(path));
    },
  };
}
