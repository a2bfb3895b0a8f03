import { Readable } from 'node:stream';
import type { REVIEW_ROUTES } from '../api/review.js';
import { requireFound } from '../base/http-error.js';
import type { ServerContext } from '../context/server-context.js';
import { toAttachment } from '../http/attachment.js';
import type { Handlers } from '../http/handlers.js';
import { listEntries } from '../review/entries.js';
import { listFeedLines } from '../review/event-feed.js';
import { SimilarPairFinder } from '../review/similar-pairs.js';
import { formatSourceTable, getFileName, layOutSources, listCountedIds, zipSources } from '../review/sources-zip.js';

export function createReviewHandlers(context: ServerContext): Handlers<typeof REVIEW_ROUTES> {
  const { database, contests, submissions, scoreboards, library } = context;
  const similarPairs = new SimilarPairFinder(submissions);

  return {
    async 'GET /api/v1/contests/:contest/sources.zip'({ params, query }) {
      const contest = contests.require(params.contest);
      const entries = listEntries(database, contest.id);
      const languages = context.listLanguages();
      if (query.submission !== undefined) {
        const entry = requireFound(
          entries.find(({ id }) => id === query.submission),
          'submission',
        );
        return toAttachment(
          'files.zip',
          'application/zip',
          zipSources(submissions, new Map([[getFileName(entry, languages), entry]])),
        );
      }
      const files = layOutSources(contest, entries, languages);
      const table = await formatSourceTable(contest, files, listCountedIds(scoreboards.getBoard(contest, 'full')));
      return toAttachment(`${contest.id}-sources.zip`, 'application/zip', zipSources(submissions, files, table));
    },

    'GET /api/v1/contests/:contest/similar-pairs'({ params }) {
      const contest = contests.require(params.contest);
      const counted = listCountedIds(scoreboards.getBoard(contest, 'full'));
      // A later entry replaces an earlier one, and those that count come last.
      const entries = listEntries(database, contest.id).sort(
        (a, b) => Number(counted.has(a.id)) - Number(counted.has(b.id)),
      );
      const chosen = new Map(entries.map((entry) => [`${entry.userId} ${entry.problem}`, entry]));
      return similarPairs.find(contest.id, [...chosen.values()]);
    },

    'GET /api/v1/contests/:contest/event-feed.ndjson'({ params }) {
      const contest = contests.require(params.contest);
      const board = scoreboards.getBoard(contest, 'full');
      const lines = listFeedLines({
        database,
        submissions,
        library,
        languages: context.listLanguages(),
        contest,
        board,
      });
      return toAttachment('event-feed.ndjson', 'application/x-ndjson', Readable.from(lines));
    },
  };
}
