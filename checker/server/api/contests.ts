import { z } from 'zod';
import { Person, UserName } from './accounts.js';
import { ById, SingleLine, PageSize, type RouteTable, Slug, Time } from './common.js';
import { LIMITS } from './limits.js';
import { ProblemSummary } from './problems.js';

export const Rules = z.enum(['icpc', 'ioi']);
export type Rules = z.infer<typeof Rules>;

const PlanFields = z.object({
  name: SingleLine,
  start: Time,
  minutes: z.number().positive().max(LIMITS.contestMinutes),
  freezeMinutes: z
    .number()
    .min(0)
    .describe('How long before the end the scoreboard freezes. 0 is never. A freeze that has begun is not moved.'),
  rules: Rules,
  problems: z
    .array(z.string())
    .min(1)
    .max(LIMITS.contestProblems)
    .describe('Ids, which are labelled A, B, C... From the start on, each keeps its label.'),
  entrants: z.array(UserName).nullable().describe('Who may enter. Null is every account.'),
  public: z.boolean().describe('Anyone may see the scoreboard, and not only entrants and admins.'),
});

export const ContestPlan = z.object({
  id: Slug,
  ...PlanFields.shape,
  freezeMinutes: PlanFields.shape.freezeMinutes.default(0),
  rules: Rules.default('icpc'),
  entrants: PlanFields.shape.entrants.default(null),
  public: PlanFields.shape.public.default(false),
});
export type ContestPlan = z.infer<typeof ContestPlan>;

export const PlanChanges = PlanFields.partial();
export type PlanChanges = z.infer<typeof PlanChanges>;

export const ContestSummary = z.object({
  id: z.string(),
  name: z.string(),
  start: Time,
  end: Time,
  freeze: Time.nullable(),
  rules: Rules,
  phase: z.enum(['upcoming', 'running', 'ended']),
  frozen: z.boolean().describe('The freeze has begun and has not been lifted.'),
  open: z.boolean().describe('Every account may enter.'),
  public: z.boolean().describe('Anyone may see the scoreboard.'),
  mayEnter: z.boolean(),
});
export type ContestSummary = z.infer<typeof ContestSummary>;

export const Contest = ContestSummary.extend({
  problems: z
    .array(ProblemSummary.extend({ label: z.string() }))
    .describe('Empty before the start and for those who may not enter, but not for an admin.'),
  plan: ContestPlan.nullable().describe('Only for an admin.'),
  disqualified: z.array(Person).describe('For an admin all who are, and for a contestant only themselves.'),
  warnings: z
    .array(z.string())
    .describe('Only for an admin, such as that another contest has a problem at the same time.'),
});
export type Contest = z.infer<typeof Contest>;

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

export const Clarification = z.object({
  id: z.int(),
  problem: z.string().nullable(),
  question: z.string().nullable().describe('Null for an announcement.'),
  asker: Person.nullable().describe('Only for the asker and admins.'),
  createdAt: Time,
  answer: z.string().nullable().describe('The answer, or the text of an announcement.'),
  answeredAt: Time.nullable(),
  public: z.boolean(),
});
export type Clarification = z.infer<typeof Clarification>;

const ByContest = z.object({ contest: z.string() });
const Message = z.string().trim().min(1).max(LIMITS.messageLength);
const PostBody = z.object({ problem: z.string().nullish(), text: Message });
const ViewQuery = z.object({
  view: z.enum(['public']).optional().describe('An admin sees through the freeze, unless this is given.'),
});

export const CONTEST_ROUTES = {
  'GET /api/v1/contests': {
    summary: 'List the contests, latest first',
    access: 'anyone',
    reply: z.array(ContestSummary),
  },
  'POST /api/v1/contests': {
    summary: 'Make a contest',
    access: 'admin',
    body: ContestPlan,
    bodyBytes: LIMITS.csvBytes,
    status: 201,
    reply: Contest,
  },
  'POST /api/v1/contest-imports': {
    summary: 'Make a contest from a YAML file',
    access: 'admin',
    upload: 'application/yaml',
    status: 201,
    reply: Contest,
  },
  'GET /api/v1/contests/:contest': { summary: 'A contest', access: 'anyone', params: ByContest, reply: Contest },
  'PUT /api/v1/contests/:contest': {
    summary: "Replace a contest's whole plan. Without `public`, that stays as it is",
    access: 'admin',
    params: ByContest,
    body: ContestPlan.omit({ id: true }).extend({ public: PlanChanges.shape.public }),
    bodyBytes: LIMITS.csvBytes,
    reply: Contest,
  },
  'PATCH /api/v1/contests/:contest': {
    summary: "Change only the given fields of a contest's plan",
    access: 'admin',
    params: ByContest,
    body: z.strictObject({
      ...PlanChanges.shape,
      was: PlanChanges.default({}).describe('What the caller last saw of these fields. If one differs now, 409.'),
      confirmed: z
        .boolean()
        .default(false)
        .describe('Without it, a change that starts or ends the contest now, or drops results, gets 428.'),
    }),
    bodyBytes: LIMITS.csvBytes,
    reply: Contest,
  },
  'DELETE /api/v1/contests/:contest': {
    summary: 'Remove a contest that has no submissions',
    access: 'admin',
    params: ByContest,
  },
  'PUT /api/v1/contests/:contest/frozen': {
    summary: 'Lift the freeze, or freeze: at the planned time if that has passed, else from now',
    access: 'admin',
    params: ByContest,
    body: z.object({ frozen: z.boolean() }),
    reply: Contest,
  },
  'PUT /api/v1/contests/:contest/disqualified/:name': {
    summary: 'Take an account out of this contest and its results, or put it back. Its submissions are kept',
    access: 'admin',
    params: ByContest.extend({ name: UserName }),
    body: z.object({ disqualified: z.boolean() }),
    reply: Contest,
  },
} as const satisfies RouteTable;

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

export const CLARIFICATION_ROUTES = {
  'GET /api/v1/contests/:contest/clarifications': {
    summary: "List announcements, public answers and one's own questions, newest first",
    access: 'user',
    params: ByContest,
    reply: z.array(Clarification),
  },
  'POST /api/v1/contests/:contest/clarifications': {
    summary: 'Ask the organisers',
    access: 'user',
    params: ByContest,
    body: PostBody,
    status: 201,
    reply: Clarification,
  },
  'PUT /api/v1/contests/:contest/clarifications/:id/answer': {
    summary: 'Answer a question, to the asker or to all',
    access: 'admin',
    params: ByContest.extend(ById.shape),
    body: z.object({ text: Message, public: z.boolean().default(false) }),
    reply: Clarification,
  },
  'POST /api/v1/contests/:contest/announcements': {
    summary: 'Announce something to all entrants',
    access: 'admin',
    params: ByContest,
    body: PostBody,
    status: 201,
    reply: Clarification,
  },
} as const satisfies RouteTable;
