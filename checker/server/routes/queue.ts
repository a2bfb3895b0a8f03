import { errorMessage } from '../../base/errors.js';
import type { QUEUE_ROUTES } from '../api/queue.js';
import type { Handlers } from '../http/handlers.js';
import { found, Refusal } from '../refusal.js';
import type { Site } from '../site.js';
import { listHoldUps } from '../views/hold-ups.js';

export function queueRoutes(site: Site): Handlers<typeof QUEUE_ROUTES> {
  const { queue, intake, rejudges, library } = site;
  return {
    'GET /api/v1/queue': () => ({
      ...queue.state(),
      jobs: site.options.jobs,
      holdUps: listHoldUps(site),
      judgeErrors: site.submissions.judgeErrors(),
      questions: site.clarifications.unanswered(),
      workers: site.crew?.list() ?? [],
    }),

    async 'POST /api/v1/rejudges'({ body, account }) {
      // A problem that is missing or broken would turn every verdict into JE.
      for (const id of intake.problemsIn(body)) {
        await library.update(id).catch((error: unknown) => {
          throw new Refusal(409, errorMessage(error));
        });
      }
      const known = site.languages().map(({ id }) => id);
      const gone = site.crew ? [] : intake.languagesIn(body).filter((language) => !known.includes(language));
      if (gone.length > 0)
        throw new Refusal(409, `the server no longer has ${gone.join(', ')}, so nothing was rejudged`);
      return found(rejudges.byId(intake.rejudge(body, account.id)), 'rejudge');
    },

    'GET /api/v1/rejudges': () => rejudges.all(),

    'GET /api/v1/rejudges/:id': ({ params }) => ({
      ...found(rejudges.byId(params.id), 'rejudge'),
      changes: rejudges.changesOf(params.id),
    }),
  };
}
