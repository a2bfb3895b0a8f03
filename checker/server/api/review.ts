import { z } from 'zod';
import { Person } from './accounts.js';
import { ById, type RouteTable } from './common.js';
import { ByContest } from './contests.js';

const Lines = z.tuple([z.int(), z.int()]).readonly();
const Side = z.object({ submission: z.int(), user: Person });

export const SimilarPair = z.object({
  problem: z.string(),
  a: Side,
  b: Side,
  similarity: z.number().describe('From 0 to 1.'),
  passages: z.array(z.object({ a: Lines, b: Lines })).describe('The first and last lines of the code that they share.'),
});
export type SimilarPair = z.infer<typeof SimilarPair>;

export const SimilarPairs = z.object({
  status: z.enum(['comparing', 'done']).describe('Ask again while it is comparing.'),
  sources: z
    .int()
    .describe("How many are compared: each entrant's counted submission to each problem, or else the last."),
  pairs: z.array(SimilarPair).describe('The most similar first.'),
});
export type SimilarPairs = z.infer<typeof SimilarPairs>;

export const REVIEW_ROUTES = {
  'GET /api/v1/contests/:contest/sources.zip': {
    summary: 'Every source that the entrants submitted, with a table of them',
    access: 'admin',
    params: ByContest,
    query: z.object({ submission: ById.shape.id.optional().describe('Only this source, in no folder.') }),
    download: 'application/zip',
  },
  'GET /api/v1/contests/:contest/similar-pairs': {
    summary: 'The pairs of sources that may be copies',
    access: 'admin',
    params: ByContest,
    reply: SimilarPairs,
  },
  'GET /api/v1/contests/:contest/event-feed.ndjson': {
    summary: 'The contest so far as an event feed of the ICPC Contest API, for its resolver',
    access: 'admin',
    params: ByContest,
    download: 'application/x-ndjson',
  },
} as const satisfies RouteTable;
