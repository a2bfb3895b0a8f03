import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { extensionOf, tryStat } from '../../base/paths.js';
import { listAttachments } from '../../problem/attachments.js';
import { listSamples } from '../../problem/texts.js';
import { FIGURE_TYPES } from '../../statement/tree/references.js';
import type { PROBLEM_PAGE_ROUTES } from '../api/problem-page.js';
import { requireFound, HttpError } from '../base/http-error.js';
import type { ServerContext } from '../context/server-context.js';
import { toAttachment } from '../http/attachment.js';
import { RawReply, type Handlers } from '../http/handlers.js';
import type { ServedProblem } from '../library/library.js';
import { findTextFile, listTextFiles, type TextKind } from '../library/texts.js';
import type { Account } from '../store/users.js';
import { listLanguageTimeLimits, readSamples, toAttachmentViews, toTextViews } from '../views/problem-page.js';
import { toProblemSummary } from '../views/problem.js';

/** An SVG that is opened directly is a document, and could otherwise run scripts. */
const SANDBOX_HEADERS = { 'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; sandbox" };

function toDownload(name: string, path: string | undefined): RawReply {
  const file = requireFound(path !== undefined && tryStat(path) ? path : undefined, 'file');
  return toAttachment(name, 'application/octet-stream', createReadStream(file));
}

export function createProblemPageHandlers(context: ServerContext): Handlers<typeof PROBLEM_PAGE_ROUTES> {
  const { library, permissions } = context;

  function openProblem(id: string, part: TextKind, account: Account | undefined): Promise<ServedProblem> {
    const served = permissions.requireReadable(id, account);
    if (part === 'solution' && permissions.isGuarded(id, account))
      throw new HttpError(403, 'the editorial is closed while a contest uses the problem');
    return library.ensureUnpacked(served);
  }

  return {
    async 'GET /api/v1/problems/:problem'({ params, account, translate }) {
      const served = await openProblem(params.problem, 'statement', account);
      const guarded = permissions.isGuarded(served.id, account);
      return {
        ...toProblemSummary(served, context.getStandings(account)),
        languageTimeLimits: listLanguageTimeLimits(served.problem, context.listLanguages()),
        statements: await toTextViews(served, 'statement', translate),
        samples: readSamples(served),
        attachments: toAttachmentViews(served),
        guarded,
        hasEditorial: !guarded && listTextFiles(served.problem, 'solution').length > 0,
        contests: permissions.listAcceptingContests(served.id, account).map(({ id }) => id),
        inContest: !permissions.mayPractise(served.id, account),
      };
    },

    'GET /api/v1/problems/:problem/editorial': async ({ params, account, translate }) =>
      toTextViews(await openProblem(params.problem, 'solution', account), 'solution', translate),

    async 'GET /api/v1/problems/:problem/files/:part/:language/*'({ params, account }) {
      const { problem } = await openProblem(params.problem, params.part, account);
      const texts = listTextFiles(problem, params.part);
      const text = requireFound(
        texts.find(({ language }) => language === params.language),
        'file',
      );
      const { path, isDownload } = requireFound(await findTextFile(problem, text, params['*']), 'file');
      // Only pictures are shown, so that a package cannot put a page or a script on this origin.
      const type = FIGURE_TYPES.get(extensionOf(path));
      if (type === undefined) return toDownload(basename(path), isDownload ? path : undefined);
      // Browsers will not show a PDF in a sandbox.
      return new RawReply(type, createReadStream(path), type.startsWith('image/') ? SANDBOX_HEADERS : {});
    },

    async 'GET /api/v1/problems/:problem/attachments/*'({ params, account }) {
      const { problem } = await openProblem(params.problem, 'statement', account);
      const name = params['*'];
      return toDownload(basename(name), listAttachments(problem).find((file) => file.name === name)?.path);
    },

    async 'GET /api/v1/problems/:problem/samples/:number/:side'({ params, account }) {
      const { id, problem } = await openProblem(params.problem, 'statement', account);
      const name = `${id}-${params.number}.${params.side === 'input' ? 'in' : 'ans'}`;
      return toDownload(name, listSamples(problem)[params.number - 1]?.[params.side]);
    },
  };
}
