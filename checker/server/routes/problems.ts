import { createReadStream } from 'node:fs';
import { extensionOf } from '../../base/paths.js';
import type { Standing } from '../api/index.js';
import type { PROBLEM_ROUTES } from '../api/problems.js';
import { Download, type Handlers } from '../http/handlers.js';
import type { Served } from '../library/library.js';
import { listTextFiles, type Part } from '../library/texts.js';
import { found, Refusal } from '../refusal.js';
import type { Site } from '../site.js';
import { type Account, isAdmin } from '../store/users.js';
import { fileOfText, samplesView, summaryOf, textsView } from '../views/problem.js';

/** No other kind of file is served, so a package can put no page or script on this origin. */
const MEDIA_TYPES = new Map([
  ...['png', 'jpeg', 'gif', 'webp'].map((kind) => [kind, `image/${kind}`] as const),
  ['jpg', 'image/jpeg'],
  ['svg', 'image/svg+xml'],
  ['pdf', 'application/pdf'],
]);

/** An SVG that is opened by itself is a document. */
const INERT = { 'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; sandbox" };

export function problemRoutes(site: Site): Handlers<typeof PROBLEM_ROUTES> {
  const { library, permissions, submissions } = site;
  const standingsOf = (account: Account | undefined): Map<string, Standing> =>
    submissions.standingsOf(account?.id ?? 0);

  function opened(id: string, part: Part, account: Account | undefined): Promise<Served> {
    const served = permissions.readable(id, account);
    if (part === 'solution' && permissions.isGuarded(id, account))
      throw new Refusal(403, 'the editorial is closed while a contest uses the problem');
    return library.withFiles(served);
  }

  return {
    'GET /api/v1/languages': () => site.languages(),

    'GET /api/v1/problems'({ account }) {
      const standings = standingsOf(account);
      return library
        .all()
        .filter((served) => isAdmin(account) || (served.practice && permissions.mayRead(served, account)))
        .map((served) => summaryOf(served, standings));
    },

    async 'GET /api/v1/problems/:problem'({ params, account }) {
      const served = await opened(params.problem, 'statement', account);
      const guarded = permissions.isGuarded(served.id, account);
      return {
        ...summaryOf(served, standingsOf(account)),
        ...{ statements: textsView(served, 'statement'), samples: samplesView(served.problem), guarded },
        hasEditorial: !guarded && listTextFiles(served.problem, 'solution').length > 0,
        contests: permissions.contestsTaking(served.id, account).map(({ id }) => id),
        inContest: !permissions.mayPractise(served.id, account),
      };
    },

    'GET /api/v1/problems/:problem/editorial': async ({ params, account }) =>
      textsView(await opened(params.problem, 'solution', account), 'solution'),

    async 'GET /api/v1/problems/:problem/files/:part/:language/*'({ params, account }) {
      const { problem } = await opened(params.problem, params.part, account);
      const text = listTextFiles(problem, params.part).find(({ language }) => language === params.language);
      const path = found(text && fileOfText(problem, text, params['*']), 'file');
      const type = found(MEDIA_TYPES.get(extensionOf(path)), 'file');
      // Browsers will not show a PDF in a sandbox.
      return new Download(type, createReadStream(path), type.startsWith('image/') ? INERT : {});
    },

    async 'PUT /api/v1/problems/:problem'({ params: { problem }, query, body, account }) {
      const replaced = await library.upload(problem, body, query.replace);
      const summary = summaryOf(library.required(problem), standingsOf(account));
      return { ...summary, replaced, submissions: submissions.countOf(problem) };
    },

    'PATCH /api/v1/problems/:problem': ({ params, body, account }) =>
      summaryOf(
        library.setPractice(permissions.readable(params.problem, account), body.practice),
        standingsOf(account),
      ),
  };
}
