import { createReadStream } from 'node:fs';
import type { PROBLEM_ROUTES } from '../api/problems.js';
import { planEdit } from '../authoring/settings.js';
import { HttpError, requireFound } from '../base/http-error.js';
import type { ServerContext } from '../context/server-context.js';
import { toAttachment } from '../http/attachment.js';
import type { Handlers } from '../http/handlers.js';
import { hasTests } from '../library/served-problem.js';
import { isSampleName, TestFiles } from '../library/test-files.js';
import { isAdmin } from '../store/users.js';
import { toProblemSummary } from '../views/problem.js';

export function createProblemHandlers(context: ServerContext): Handlers<typeof PROBLEM_ROUTES> {
  const { library, copies, editor, permissions, submissions, verifier } = context;
  const testFiles = new TestFiles(library, context.processes);
  return {
    'GET /api/v1/languages': () => context.listLanguages(),

    'GET /api/v1/problems'({ account }) {
      const standings = context.getStandings(account);
      return library
        .all()
        .filter((served) => isAdmin(account) || (served.practice && permissions.mayRead(served, account)))
        .map((served) => ({
          ...toProblemSummary(served, standings),
          verification: isAdmin(account) ? verifier.summarize(served) : undefined,
        }));
    },

    async 'GET /api/v1/problems/:problem/test-file'({ params, query: { test, part }, account }) {
      const served = permissions.requireReadable(params.problem, account);
      if (permissions.isGuarded(served.id, account) && !isSampleName(served.problem, test))
        throw new HttpError(403, 'secret tests are withheld while a contest uses the problem');
      const path = requireFound(await testFiles.find(served, test, part), 'test');
      const name = `${served.id}-${test.replaceAll('/', '-')}.${part === 'input' ? 'in' : 'ans'}`;
      return toAttachment(name, 'application/octet-stream', createReadStream(path));
    },

    async 'PUT /api/v1/problems/:problem'({ params: { problem }, query, body, account }) {
      const replaced = await copies.upload(problem, body, query.replace);
      const summary = toProblemSummary(library.require(problem), context.getStandings(account));
      return { ...summary, replaced, submissions: submissions.countByProblem(problem) };
    },

    async 'PATCH /api/v1/problems/:problem'({ params, body: { practice, ...changes }, account }) {
      const { id, problem } = permissions.requireReadable(params.problem, account);
      if (practice && !hasTests(problem))
        throw new HttpError(409, 'the problem has no tests yet, so nothing can be judged');
      if (Object.keys(changes).length > 0)
        await editor.edit(id, (served) => planEdit(served, changes, context.listLanguages()));
      // Their expected outputs may come from the earlier solution.
      if (changes.solution !== undefined) context.intake.discardShrinks(id);
      if (practice !== undefined) library.setPractice(id, practice);
      const served = library.require(id);
      const outdatedVerdicts = context.problemRecords.countOutdatedVerdicts(served);
      return { ...toProblemSummary(served, context.getStandings(account)), outdatedVerdicts };
    },
  };
}
