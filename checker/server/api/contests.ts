import { z } from 'zod';
import { GroupName, Person, UserName } from './accounts.js';
import { SingleLine, type RouteTable, Slug, Time } from './common.js';
import { LIMITS } from './limits.js';
import { ProblemSummary } from './problems.js';

export const Rules = z.enum(['icpc', 'ioi', 'oi', 'homework']);
export type Rules = z.infer<typeof Rules>;

const PlanFields = z.object({
  name: SingleLine,
  start: Time,
  minutes: z.number().positive().max(LIMITS.contestMinutes).describe('The length. For a homework, up to its deadline.'),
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
  entrants: z
    .array(UserName)
    .nullable()
    .describe('Who may enter, besides the groups. Null is every account, unless there are groups.'),
  groups: z.array(GroupName).max(LIMITS.contestGroups).describe('The groups whose members may enter.'),
  public: z.boolean().describe('Anyone may see the scoreboard, and not only entrants and admins.'),
  lateMinutes: z
    .number()
    .min(0)
    .max(LIMITS.contestMinutes)
    .describe('How long after its deadline a homework takes late submissions.'),
  latePenalty: z.number().min(0).max(100).describe('The percentage of its points that a late submission loses.'),
  counterexamples: z
    .boolean()
    .describe('A homework shows the smallest failing input while it runs. That may reveal a secret test.'),
});

export const ContestPlan = z.object({
  id: Slug,
  ...PlanFields.shape,
  freezeMinutes: PlanFields.shape.freezeMinutes.default(0),
  rules: Rules.default('icpc'),
  entrants: PlanFields.shape.entrants.default(null),
  groups: PlanFields.shape.groups.default([]),
  public: PlanFields.shape.public.default(false),
  lateMinutes: PlanFields.shape.lateMinutes.default(0),
  latePenalty: PlanFields.shape.latePenalty.default(0),
  counterexamples: PlanFields.shape.counterexamples.default(false),
});
export type ContestPlan = z.infer<typeof ContestPlan>;

export const PlanChanges = PlanFields.partial();
export type PlanChanges = z.infer<typeof PlanChanges>;

export const ContestSummary = z.object({
  id: z.string(),
  name: z.string(),
  start: Time,
  end: Time.describe('When submissions stop.'),
  deadline: Time.describe('When submissions start to be late. It is `end`, unless a homework takes late ones.'),
  latePenalty: z.number(),
  freeze: Time.nullable(),
  rules: Rules,
  phase: z.enum(['upcoming', 'running', 'ended']),
  frozen: z.boolean().describe('The freeze has begun and has not been lifted.'),
  open: z.boolean().describe('Every account may enter.'),
  public: z.boolean().describe('Anyone may see the scoreboard.'),
  mayEnter: z.boolean(),
  virtual: z
    .object({ start: Time, end: Time, running: z.boolean() })
    .nullable()
    .describe("The caller's virtual participation."),
});
export type ContestSummary = z.infer<typeof ContestSummary>;

export const Contest = ContestSummary.extend({
  problems: z
    .array(
      ProblemSummary.extend({
        label: z.string(),
        score: z
          .number()
          .nullable()
          .describe("The caller's points. Null under ICPC rules, for an admin, and while OI rules hide them."),
        maxScore: z.number().nullable().describe('Null under ICPC rules, and where the problem sets no bound.'),
      }),
    )
    .describe('Empty before the start and for those who may not enter, but not for an admin.'),
  mayStartVirtual: z.boolean(),
  plan: ContestPlan.nullable().describe('Only for an admin.'),
  disqualified: z.array(Person).describe('For an admin all who are, and for a contestant only themselves.'),
  warnings: z
    .array(z.string())
    .describe('Only for an admin, such as that another contest has a problem at the same time.'),
});
export type Contest = z.infer<typeof Contest>;

export const ByContest = z.object({ contest: z.string() });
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
    summary: "Replace a contest's whole plan. Without `public` or `groups`, those stay as they are",
    access: 'admin',
    params: ByContest,
    body: ContestPlan.omit({ id: true }).extend({ public: PlanChanges.shape.public, groups: PlanChanges.shape.groups }),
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
  'POST /api/v1/contests/:contest/virtual-participation': {
    summary: 'Take part in an ended contest, on a clock that starts now. It can be done once',
    access: 'user',
    params: ByContest,
    status: 201,
    reply: Contest,
  },
} as const satisfies RouteTable;
