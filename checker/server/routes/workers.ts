import { createReadStream } from 'node:fs';
import manifest from '../../../package.json' with { type: 'json' };
import { messageOf } from '../../errors.js';
import { statusOf } from '../../paths.js';
import type { WORKER_ROUTES } from '../api/workers.js';
import { isDiskFault } from '../http/faults.js';
import { Download, type Handlers } from '../http/handlers.js';
import { found, Refusal } from '../refusal.js';
import type { Crew } from '../remote/crew.js';
import type { Site } from '../site.js';

export function workerRoutes(site: Site): Handlers<typeof WORKER_ROUTES> {
  const { bundles } = site;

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

    async 'POST /api/v1/workers/:worker/claims'({ params, body }) {
      // Packing comes first, since a large problem takes longer than a claim may go unconfirmed.
      const problem = site.queue.byId(body.judging)?.problem ?? '';
      const bundle = await bundles.of(problem).catch((error: unknown) => {
        if (isDiskFault(error)) throw error;
        return messageOf(error);
      });
      const [ticket, order] = crew().claim(params.worker, body.judging) ?? [];
      if (!ticket || !order) return { claim: null };
      if (typeof bundle !== 'string') return { claim: { ticket, order, bundle } };
      crew().take(params.worker, ticket, { type: 'fail', reason: bundle });
      return { claim: null };
    },

    'POST /api/v1/workers/:worker/reports': ({ params, body }) => ({
      counted: crew().take(params.worker, body.ticket, body.report),
    }),

    'GET /api/v1/bundles/:hash'({ params }) {
      const path = bundles.pathOf(params.hash);
      found(statusOf(path), 'bundle');
      return new Download('application/zip', createReadStream(path));
    },
  };
}
