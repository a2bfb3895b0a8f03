import type { PROBLEM_ROUTES } from '../api/problems.js';
import type { ServerContext } from '../context/server-context.js';
import type { Handlers } from '../http/handlers.js';
import { isAdmin } from '../store/users.js';
import { toProblemSummary } from '../views/problem.js';

export function createProblemHandlers(context: ServerContext): Handlers<typeof PROBLEM_ROUTES> {
  const { library, permissions, submissions } = context;
  return {
    'GET /api/v1/languages': () => context.listLanguages(),

    'GET /api/v1/problems'({ account }) {
      const standings = context.getStandings(account);
      return library
        .all()
        .filter((served) => isAdmin(account) || (served.practice && permissions.mayRead(served, account)))
        .map((served) => toProblemSummary(served, standings));
    },

    async 'PUT /api/v1/problems/:problem'({ params: { problem }, query, body, account }) {
      const replaced = await library.upload(problem, body, query.replace);
      const summary = toProblemSummary(library.require(problem), context.getStandings(account));
      return { ...summary, replaced, submissions: submissions.countByProblem(problem) };
    },

    'PATCH /api/v1/problems/:problem': ({ params, body, account }) =>
      toProblemSummary(
        library.setPractice(permissions.requireReadable(params.problem, account), body.practice),
        context.getStandings(account),
      ),
  };
}
