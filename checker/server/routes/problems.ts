import { createReadStream } from 'node:fs';
import { extensionOf } from '../../base/paths.js';
import type { Standing } from '../api/index.js';
import type { PROBLEM_ROUTES } from '../api/problems.js';
import { RawReply, type Handlers } from '../http/handlers.js';
import type { ServedProblem } from '../library/library.js';
import { listTextFiles, type TextKind } from '../library/texts.js';
import { requireFound, HttpError } from '../base/http-error.js';
import type { ServerContext } from '../context/server-context.js';
import { type Account, isAdmin } from '../store/users.js';
import {
  resolveTextFile,
  listLanguageTimeLimits,
  readSamples,
  toProblemSummary,
  toTextViews,
} from '../views/problem.js';

/** Only these types are served, so that a package cannot put a page or a script on this origin. */
const MEDIA_TYPES = new Map([
  ...['png', 'jpeg', 'gif', 'webp'].map((kind) => [kind, `image/${kind}`] as const),
  ['jpg', 'image/jpeg'],
  ['svg', 'image/svg+xml'],
  ['pdf', 'application/pdf'],
]);

/** An SVG that is opened directly is a document, and could otherwise run scripts. */
const SANDBOX_HEADERS = { 'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; sandbox" };

export function createProblemHandlers(context: ServerContext): Handlers<typeof PROBLEM_ROUTES> {
  const { library, permissions, submissions } = context;
  const getStandings = (account: Account | undefined): Map<string, Standing> =>
    submissions.getStandings(account?.id ?? 0);

  function openProblem(id: string, part: TextKind, account: Account | undefined): Promise<ServedProblem> {
    const served = permissions.requireReadable(id, account);
    if (part === 'solution' && permissions.isGuarded(id, account))
      throw new HttpError(403, 'the editorial is closed while a contest uses the problem');
    return library.ensureUnpacked(served);
  }

  return {
    'GET /api/v1/languages': () => context.listLanguages(),

    'GET /api/v1/problems'({ account }) {
      const standings = getStandings(account);
      return library
        .all()
        .filter((served) => isAdmin(account) || (served.practice && permissions.mayRead(served, account)))
        .map((served) => toProblemSummary(served, standings));
    },

    async 'GET /api/v1/problems/:problem'({ params, account }) {
      const served = await openProblem(params.problem, 'statement', account);
      const guarded = permissions.isGuarded(served.id, account);
      return {
        ...toProblemSummary(served, getStandings(account)),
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

    async 'PUT /api/v1/problems/:problem'({ params: { problem }, query, body, account }) {
      const replaced = await library.upload(problem, body, query.replace);
      const summary = toProblemSummary(library.require(problem), getStandings(account));
      return { ...summary, replaced, submissions: submissions.countByProblem(problem) };
    },

    'PATCH /api/v1/problems/:problem': ({ params, body, account }) =>
      toProblemSummary(
        library.setPractice(permissions.requireReadable(params.problem, account), body.practice),
        getStandings(account),
      ),
  };
}
