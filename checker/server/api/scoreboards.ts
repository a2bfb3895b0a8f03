import { z } from 'zod';
import { Person } from './accounts.js';
import { PageSize, type RouteTable } from './common.js';
import { ByContest, Rules } from './contests.js';

export const ScoreboardCell = z.object({
  tries: z.int().describe('Judged submissions that count, up to and with the one that solved it.'),
  pending: z.int().describe('Submissions that are not judged yet, stand at JE, or are hidden by the freeze.'),
  solvedAt: z.int().nullable().describe('Minutes from the start.'),
  score: z.number().describe('Points under IOI rules; 1 or 0 under ICPC rules.'),
  first: z.boolean().describe('It was the first to solve the problem, and no earlier submission is pending.'),
});
export type ScoreboardCell = z.infer<typeof ScoreboardCell>;

export const ScoreboardRow = z.object({
  rank: z.int(),
  user: Person,
  score: z.number().describe('Problems solved under ICPC rules, points under IOI rules.'),
  penalty: z.int().describe('Minutes. Always 0 under IOI rules.'),
  cells: z.array(ScoreboardCell).describe('One for each problem.'),
});
export type ScoreboardRow = z.infer<typeof ScoreboardRow>;

export const Results = z.object({
  contest: z.string(),
  rules: Rules,
  frozen: z.boolean().describe('This view hides what was submitted since the freeze.'),
  problems: z.array(z.object({ label: z.string(), solved: z.int(), tried: z.int() })).describe('Counts of rows.'),
  rows: z.array(ScoreboardRow),
});
export type Results = z.infer<typeof Results>;

export const Scoreboard = Results.extend({
  total: z.int().describe('How many rows there are on all pages.'),
  own: ScoreboardRow.nullable().describe("The caller's row, whichever page it is on."),
});
export type Scoreboard = z.infer<typeof Scoreboard>;

const ViewQuery = z.object({
  view: z.enum(['public']).optional().describe('An admin sees through the freeze, unless this is given.'),
});

export const SCOREBOARD_ROUTES = {
  'GET /api/v1/contests/:contest/scoreboard': {
    summary: 'A page of the scoreboard, for entrants and admins unless the contest is public',
    access: 'anyone',
    params: ByContest,
    query: ViewQuery.extend({
      offset: z.coerce.number<number>().int().min(0).default(0),
      limit: PageSize.default(100),
    }),
    reply: Scoreboard,
  },
  'GET /api/v1/contests/:contest/results.json': {
    summary: 'The whole scoreboard',
    access: 'admin',
    params: ByContest,
    query: ViewQuery,
    reply: Results,
  },
  'GET /api/v1/contests/:contest/results.csv': {
    summary: 'The whole scoreboard, for a spreadsheet',
    access: 'admin',
    params: ByContest,
    query: ViewQuery,
    download: 'text/csv',
  },
} as const satisfies RouteTable;
