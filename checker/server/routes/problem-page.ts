import { createReadStream } from 'node:fs';
import { extensionOf } from '../../base/paths.js';
import type { PROBLEM_PAGE_ROUTES } from '../api/problem-page.js';
import { requireFound, HttpError } from '../base/http-error.js';
import type { ServerContext } from '../context/server-context.js';
import { RawReply, type Handlers } from '../http/handlers.js';
import type { ServedProblem } from '../library/library.js';
import { listTextFiles, type TextKind } from '../library/texts.js';
import type { Account } from '../store/users.js';
import { resolveTextFile, listLanguageTimeLimits, readSamples, toTextViews } from '../views/problem-page.js';
import { toProblemSummary } from '../views/problem.js';

/** Only these types are served, so that a package cannot put a page or a script on this origin. */
const MEDIA_TYPES = new Map([
  ...['png', 'jpeg', 'gif', 'webp'].map((kind) => [kind, `image/${kind}`] as const),
  ['jpg', 'image/jpeg'],
  ['svg', 'image/svg+xml'],
  ['pdf', 'application/pdf'],
]);

/** An SVG that is opened directly is a document, and could otherwise run scripts. */
const SANDBOX_HEADERS = { 'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; sandbox" };

export function createProblemPageHandlers(context: ServerContext): Handlers<typeof PROBLEM_PAGE_ROUTES> {
  const { library, permissions } = context;

  function openProblem(id: string, part: TextKind, account: Account | undefined): Promise<ServedProblem> {
    const served = permissions.requireReadable(id, account);
    if (part === 'solution' && permissions.isGuarded(id, account))
      throw new HttpError(403, 'the editorial is closed while a contest uses the problem');
    return library.ensureUnpacked(served);
  }

  return {
    async 'GET /api/v1/problems/:problem'({ params, account }) {
      const served = await openProblem(params.problem, 'statement', account);
      const guarded = permissions.isGuarded(served.id, account);
      return {
        ...toProblemSummary(served, context.getStandings(account)),
        languageTimeLimits: listLanguageTimeLimits(served.problem, context.listLanguages()),
        statements: toTextViews(served, 'statement'),
        samples: readSamples(served.problem),
        guarded,
        hasEditorial: !guarded && listTextFiles(served.problem, 'solution').length > 0,
        contests: permissions.listAcceptingContests(served.id, account).map(({ id }) => id),
        inContest: !permissions.mayPractise(served.id, account),
      };
    },

    'GET /api/v1/problems/:problem/editorial': async ({ params, account }) =>
      toTextViews(await openProblem(params.problem, 'solution', account), 'solution'),

    async 'GET /api/v1/problems/:problem/files/:part/:language/*'({ params, account }) {
      const { problem } = await openProblem(params.problem, params.part, account);
      const text = listTextFiles(problem, params.part).find(({ language }) => language === params.language);
      const path = requireFound(text && resolveTextFile(problem, text, params['*']), 'file');
      const type = requireFound(MEDIA_TYPES.get(extensionOf(path)), 'file');
      // Browsers will not show a PDF in a sandbox.
      return new RawReply(type, createReadStream(path), type.startsWith('image/') ? SANDBOX_HEADERS : {});
    },
  };
}
