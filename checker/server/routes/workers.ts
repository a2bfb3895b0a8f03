import { createReadStream } from 'node:fs';
import manifest from '../../../package.json' with { type: 'json' };
import { errorMessage } from '../../base/errors.js';
import type { WORKER_ROUTES } from '../api/workers.js';
import { Download, type Handlers } from '../http/handlers.js';
import { found, Refusal } from '../refusal.js';
import type { Crew } from '../remote/crew.js';
import type { Site } from '../site.js';

export function workerRoutes(site: Site): Handlers<typeof WORKER_ROUTES> {
  function crew(): Crew {
    if (!site.crew) throw new Refusal(409, 'the server runs without --redis, so it takes no workers');
    return site.crew;
  }

  return {
    'PUT /api/v1/workers/:worker'({ params, body }) {
      // Another version might generate other tests, or give other verdicts.
      if (body.version !== manifest.version)
        throw new Refusal(409, `the server is Grundy ${manifest.version}, and the worker ${body.version}`);
      return crew().beat(params.worker, body);
    },

    'DELETE /api/v1/workers/:worker': ({ params }) => crew().leave(params.worker),

    'POST /api/v1/workers/:worker/claims'({ params, body }) {
      const [ticket, order] = crew().claim(params.worker, body.judging) ?? [];
      if (!ticket || !order) return { claim: null };
      try {
        const { hash, isFolder, timeLimit } = site.library.required(order.problem);
        return { claim: { ticket, order, bundle: { hash, isFolder, timeLimit: timeLimit ?? undefined } } };
      } catch (error) {
        crew().take(params.worker, ticket, { type: 'fail', reason: errorMessage(error) });
        return { claim: null };
      }
    },

    'POST /api/v1/workers/:worker/reports': ({ params, body }) => ({
      counted: crew().take(params.worker, body.ticket, body.report),
    }),

    'GET /api/v1/bundles/:hash'({ params }) {
      const path = found(site.packages.findFile(params.hash), 'bundle');
      return new Download('application/zip', createReadStream(path));
    },
  };
}
