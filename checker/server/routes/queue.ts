import type { QUEUE_ROUTES } from '../api/queue.js';
import type { Handlers } from '../http/handlers.js';
import { requireFound } from '../base/http-error.js';
import { prepareRejudge } from '../context/prepare-rejudge.js';
import type { ServerContext } from '../context/server-context.js';
import { listHoldUps } from '../views/hold-ups.js';

export function createQueueHandlers(context: ServerContext): Handlers<typeof QUEUE_ROUTES> {
  const { queue, intake, rejudges } = context;
  return {
    'GET /api/v1/queue': ({ translate }) => ({
      ...queue.getState(),
      jobs: context.options.jobs,
      holdUps: listHoldUps(context).map(translate),
      judgeErrors: context.submissions.countJudgeErrors(),
      questions: context.clarifications.countUnanswered(),
      workers: context.workerRegistry?.list() ?? [],
    }),

    async 'POST /api/v1/rejudges'({ body, account }) {
      await prepareRejudge(context, body);
      return requireFound(rejudges.byId(intake.rejudge(body, account.id)), 'rejudge');
    },

    'GET /api/v1/rejudges': () => rejudges.all(),

    'GET /api/v1/rejudges/:id': ({ params }) => ({
      ...requireFound(rejudges.byId(params.id), 'rejudge'),
      changes: rejudges.listChanges(params.id),
    }),
  };
}
