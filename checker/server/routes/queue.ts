import { errorMessage } from '../../base/errors.js';
import { msg } from '../../i18n/message.js';
import type { QUEUE_ROUTES } from '../api/queue.js';
import type { Handlers } from '../http/handlers.js';
import { requireFound, HttpError } from '../base/http-error.js';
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
      // A problem that is missing or broken would turn every verdict into JE.
      for (const id of intake.listProblemsIn(body)) {
        await context.copies.update(id).catch((error: unknown) => {
          throw new HttpError(409, errorMessage(error));
        });
      }
      const known = context.listLanguages().map(({ id }) => id);
      const missing = context.workerRegistry
        ? []
        : intake.listLanguagesIn(body).filter((language) => !known.includes(language));
      if (missing.length > 0)
        throw new HttpError(
          409,
          msg('the server no longer has {languages}, so nothing was rejudged', { languages: missing.join(', ') }),
        );
      return requireFound(rejudges.byId(intake.rejudge(body, account.id)), 'rejudge');
    },

    'GET /api/v1/rejudges': () => rejudges.all(),

    'GET /api/v1/rejudges/:id': ({ params }) => ({
      ...requireFound(rejudges.byId(params.id), 'rejudge'),
      changes: rejudges.listChanges(params.id),
    }),
  };
}
