import { messageOf } from '../../errors.js';
import type { QUEUE_ROUTES } from '../api/queue.js';
import type { Handlers } from '../http/handlers.js';
import { found, Refusal } from '../refusal.js';
import type { Site } from '../site.js';

export function queueRoutes(site: Site): Handlers<typeof QUEUE_ROUTES> {
  const { queue, intake, rejudges, library } = site;
  return {
    'GET /api/v1/queue': () => ({
      ...queue.state(),
      jobs: site.options.jobs,
      judgeErrors: site.submissions.judgeErrors(),
      questions: site.clarifications.unanswered(),
      workers: site.crew?.list() ?? [],
    }),

    async 'POST /api/v1/rejudges'({ body, account }) {
      for (const served of intake.problemsIn(body).flatMap((id) => library.byId(id) ?? [])) {
        await library.reread(served).catch((error: unknown) => {
          throw new Refusal(409, messageOf(error));
        });
      }
      return found(rejudges.byId(intake.rejudge(body, account.id)), 'rejudge');
    },

    'GET /api/v1/rejudges': () => rejudges.all(),

    'GET /api/v1/rejudges/:id': ({ params }) => ({
      ...found(rejudges.byId(params.id), 'rejudge'),
      changes: rejudges.changesOf(params.id),
    }),
  };
}
