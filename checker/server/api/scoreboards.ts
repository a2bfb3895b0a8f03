import { z } from 'zod';
import { Person } from './accounts.js';
import { PageSize, type RouteTable } from './common.js';
import { ByContest, Rules } from './contests.js';

export const ScoreboardCell = z.object({
  tries: z.int().describe('Judged submissions that count, up to and with the one that solved it.'),
  pending: z.int().describe('Submissions that are not judged yet, stand at JE, or are hidden by the freeze.'),
  solvedAt: z.int().nullable().describe('Minutes from the start.'),
  score: z.number().describe('Points, or 1 or 0 under ICPC rules.'),
  late: z.literal(true).optional().describe('The points are those of a late submission, less the penalty.'),
  first: z.boolean().describe('It was the first to solve the problem, and no earlier submission is pending.'),
});
export type ScoreboardCell = z.infer<typeof ScoreboardCell>;

export const ScoreboardRow = z.object({
  rank: z.int(),
  user: Person,
  virtual: z.literal(true).optional().describe("It is the caller's virtual participation."),
  score: z.number().describe('Points, or under ICPC rules the problems solved.'),
  penalty: z.int().describe('Minutes under ICPC rules, and otherwise 0.'),
  cells: z.array(ScoreboardCell).describe('One for each problem.'),
});
export type ScoreboardRow = z.infer<typeof ScoreboardRow>;

export const Results = z.object({
  contest: z.string(),
  rules: Rules,
  frozen: z.boolean().describe('This view hides what was submitted since the freeze, or all while OI rules do.'),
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
    summary:
      "A page of the scoreboard, for entrants and admins unless the contest is public. A homework's has only a student's own row",
    access: 'anyone',
    params: ByContest,
    query: z.object({
      view: z
        .enum(['public', 'virtual'])
        .optional()
        .describe(
          "With public, an admin does not see through the freeze. Virtual ranks the caller's virtual participation, and is the default while that runs.",
        ),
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
