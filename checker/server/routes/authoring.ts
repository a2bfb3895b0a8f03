import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { msg, type Translate } from '../../i18n/message.js';
import { SCORE_TOLERANCE } from '../../problem/scoring.js';
import type { AUTHORING_ROUTES, ProblemSettings, Verification } from '../api/authoring.js';
import { addCounterexamples, describeSearch, requireFailure } from '../authoring/counterexamples.js';
import { listImages, putImage, removeImage } from '../authoring/images.js';
import { describeOriginal, listTextLanguages, readValues } from '../authoring/settings.js';
import { HttpError, requireFound } from '../base/http-error.js';
import { hasProblem } from '../contests/permissions.js';
import type { ServerContext } from '../context/server-context.js';
import { toAttachment } from '../http/attachment.js';
import type { Handlers } from '../http/handlers.js';
import type { ServedProblem } from '../library/library.js';
import { listEntries } from '../review/entries.js';
import type { Account } from '../store/users.js';
import { toProblemSummary } from '../views/problem.js';

export function createAuthoringHandlers(context: ServerContext): Handlers<typeof AUTHORING_ROUTES> {
  const { library, copies, editor, verifier, searches, contests } = context;
  const requireProblem = (id: string): ServedProblem => requireFound(library.byId(id), 'problem');

  function describeVerification(served: ServedProblem, translate: Translate): Verification {
    const findings = verifier.listFindings(served).map((one) => ({ ...one, message: translate(one.message) }));
    return { ...verifier.summarize(served), findings };
  }

  async function describeSettings(
    id: string,
    { account, translate }: { account: Account; translate: Translate },
    wanted?: string,
  ): Promise<ProblemSettings> {
    const served = await library.ensureUnpacked(requireProblem(id));
    const languages = listTextLanguages(served.problem);
    const language = wanted ?? languages[0];
    const { isMadeHere = false, images = [], tests = [] } = served.layer?.edits ?? {};
    return {
      ...toProblemSummary(served, context.getStandings(account)),
      language,
      languages,
      values: readValues(served, language),
      original: describeOriginal(served, language),
      madeHere: isMadeHere,
      images: Array.from(listImages(served).keys(), (name) => ({ name, uploaded: images.includes(name) })),
      addedTests: [...tests],
      outdatedVerdicts: context.problemRecords.countOutdatedVerdicts(served),
      verification: describeVerification(served, translate),
    };
  }

  function requireRemovable({ id, source }: ServedProblem): void {
    if (source !== 'upload') throw new HttpError(409, 'only a problem that was uploaded or made here can be removed');
    const contest = contests.all().find(({ problems }) => problems.includes(id));
    if (contest) throw new HttpError(409, msg('"{name}" has this problem, so it is kept', { name: contest.name }));
    if (context.submissions.hasContestantSubmissions(id))
      throw new HttpError(409, 'contestants have submitted this problem, so it is kept');
  }

  /** A scoring problem may accept a submission for only part of the points, which is then known to be wrong. */
  function listFullSolutions(id: string): number[] {
    const contest = contests.require(id);
    return listEntries(context.database, id).flatMap(({ id: submission, problem, verdict, score }) => {
      const served = library.byId(problem);
      const isFull = (score ?? 0) >= (served?.problem.scoring?.maxScore ?? 0) - SCORE_TOLERANCE;
      return served && hasProblem(contest, served) && verdict === 'AC' && isFull ? submission : [];
    });
  }

  return {
    async 'POST /api/v1/problems'(call) {
      const { id, title, language } = call.body;
      await editor.create(id, { isMadeHere: true, names: { [language]: title } });
      return describeSettings(id, call);
    },

    'GET /api/v1/problems/:problem/settings': (call) =>
      describeSettings(call.params.problem, call, call.query.language),

    async 'PUT /api/v1/problems/:problem/tests'(call) {
      await copies.replaceTests(call.params.problem, call.body);
      return describeSettings(call.params.problem, call);
    },

    'DELETE /api/v1/problems/:problem': ({ params: { problem: id } }) =>
      library.withLock(id, () => {
        requireRemovable(requireProblem(id));
        library.remove(id);
      }),

    'DELETE /api/v1/problems/:problem/added-test': ({ params, query }) =>
      editor.edit(params.problem, ({ layer }) => {
        const tests = layer?.edits.tests ?? [];
        const test = requireFound(
          tests.find(({ name }) => name === query.name),
          'test',
        );
        return { edits: { ...layer?.edits, tests: tests.filter((other) => other !== test) } };
      }),

    'PUT /api/v1/problems/:problem/image': ({ params, query, body }) =>
      editor.edit(params.problem, (served) => putImage(served, query.name, body)),

    async 'GET /api/v1/problems/:problem/image'({ params, query: { name } }) {
      const served = await library.ensureUnpacked(requireProblem(params.problem));
      const path = requireFound(listImages(served).get(name), 'image');
      // An <img> shows an attachment, and tells the kinds apart by their content, except for SVG.
      return toAttachment(name, /\.svg$/i.test(name) ? 'image/svg+xml' : 'image/png', createReadStream(path));
    },

    'DELETE /api/v1/problems/:problem/image': ({ params, query }) =>
      editor.edit(params.problem, (served) => removeImage(served, query.name)),

    'POST /api/v1/problems/:problem/verification'({ params, translate }) {
      const served = requireProblem(params.problem);
      verifier.request(served);
      return describeVerification(served, translate);
    },

    'PUT /api/v1/contests/:contest/stress-search'({ params: { contest }, body, translate }) {
      const submissions = listFullSolutions(contest);
      if (submissions.length === 0) throw new HttpError(409, 'no entrant has an accepted submission');
      if (!context.options.hasSandbox) throw new HttpError(409, 'the server has no sandbox, so it cannot search');
      searches.start(contest, submissions, body.seconds);
      return describeSearch(context, contest, translate);
    },

    'GET /api/v1/contests/:contest/stress-search': ({ params, translate }) =>
      describeSearch(context, contests.require(params.contest).id, translate),

    'DELETE /api/v1/contests/:contest/stress-search': ({ params }) =>
      searches.stop(contests.require(params.contest).id),

    'GET /api/v1/contests/:contest/stress-search/:id/input'({ params }) {
      const { submission, problem } = requireFailure(searches.list(params.contest), params.id);
      return toAttachment(
        `${problem}-${submission}.in`,
        'text/plain',
        Readable.from(searches.readText(submission, 'input')),
      );
    },

    'POST /api/v1/contests/:contest/stress-search/tests': async ({ params, body }) => ({
      problems: await addCounterexamples(context, params.contest, body.counterexamples),
    }),
  };
}
