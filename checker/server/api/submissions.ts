import { z } from 'zod';
import type { Message } from '../../i18n/message.js';
import { Person } from './accounts.js';
import { ById, PageSize, type RouteTable, Time } from './common.js';
import { LIMITS } from './limits.js';
import { ProblemSummary } from './problems.js';

export const Verdict = z.enum(['AC', 'WA', 'TLE', 'MLE', 'OLE', 'RTE', 'CE', 'JE']);
export type Verdict = z.infer<typeof Verdict>;

export const Status = z.enum(['queued', 'judging', 'done']);
export type Status = z.infer<typeof Status>;

const Excerpt = z.object({
  line: z.int().describe('The number of the marked line, which is `head`, `marked` and `tail` joined.'),
  before: z.array(z.string()),
  head: z.string(),
  marked: z.string(),
  tail: z.string(),
  after: z.array(z.string()),
  hasMore: z.boolean(),
});

const Difference = z
  .object({ expected: Excerpt, got: Excerpt, mayBeAllowed: z.literal(true).optional() })
  .describe('The lines around the place where a wrong output differs from the answer.');

const FailedCase = z
  .object({
    number: z.int(),
    count: z.int(),
    line: z.int(),
    input: z.string(),
    passesAlone: z.literal(true).optional(),
  })
  .describe('The case that was answered wrongly, in an input of several.');

const CutTexts = z
  .object({ input: z.int(), expected: z.int(), got: z.int(), stderr: z.int(), case: z.int() })
  .partial()
  .describe('The whole size in bytes of each text that is only a start. `case` is the input of the failed case.');

const Template: z.ZodType<Message> = z.lazy(() =>
  z.union([
    z.string(),
    z.object({ template: z.string(), values: z.record(z.string(), z.union([z.number(), Template])) }),
  ]),
);

/** The pipe keeps the recursion out of the OpenAPI document. */
const Reason = z.unknown().pipe(Template).describe('The message as an ICU template with its values, to be translated.');

/**
 * For a secret test of a guarded problem, the name is a number, the message is empty and the texts are omitted. In a
 * submission to a guarded problem, time and memory are rounded up to a tenth of the limit, and `wallMs` equals `cpuMs`.
 */
export const TestView = z.object({
  name: z.string(),
  verdict: Verdict,
  cpuMs: z.number(),
  wallMs: z.number(),
  memoryKb: z.number(),
  message: z.string(),
  score: z.number().optional(),
  stderr: z.string().optional(),
  input: z.string().optional(),
  expected: z.string().optional(),
  got: z.string().optional(),
  difference: Difference.optional(),
  case: FailedCase.optional(),
  dialogue: z.string().optional(),
  catches: z.string().optional(),
  cut: CutTexts.optional(),
});
export type TestView = z.infer<typeof TestView>;

/** As a worker reports it. */
export const Test = TestView.extend({ reason: Reason.optional() });

export const Group = z.object({
  name: z.string(),
  verdict: Verdict,
  score: z.number(),
  maxScore: z.number().nullable(),
});
export type Group = z.infer<typeof Group>;

const CounterexampleView = z.object({
  input: z.string(),
  expected: z.string(),
  got: z.string(),
  difference: Difference.optional(),
  explanation: z.string(),
  stderr: z.string().optional(),
  dialogue: z.string().optional(),
  cut: CutTexts.optional(),
  validity: z
    .enum(['format', 'validator', 'inferred'])
    .optional()
    .describe('What says that the input is valid. With `inferred`, only a format that was inferred from the tests.'),
});

/** As a worker reports it. */
export const Counterexample = CounterexampleView.extend({ reason: Reason.optional() });

export const SubmissionSummary = z.object({
  id: z.int(),
  user: Person,
  problem: z.string(),
  problemNames: ProblemSummary.shape.names.optional().describe('Its title by language code, unless it is hidden now.'),
  contest: z.string().nullable(),
  contestName: z.string().optional(),
  latePenalty: z.number().optional().describe('Set if it is late: the percentage of `score` that does not count.'),
  language: z.string(),
  submittedAt: Time,
  status: Status,
  verdict: Verdict.nullable().describe('Null until the status is done, like the four fields after it.'),
  score: z.number().nullable(),
  maxScore: z.number().nullable(),
  cpuMs: z.number().nullable().describe('The most of any test.'),
  memoryKb: z.number().nullable(),
  samplesOnly: z
    .literal(true)
    .optional()
    .describe('OI rules hide the result until the end. The verdict is that of the samples, and null if they pass.'),
});
export type SubmissionSummary = z.infer<typeof SubmissionSummary>;

export const Judging = z.object({
  id: z.int(),
  rejudge: z.int().nullable(),
  finishedAt: Time,
  verdict: Verdict,
  score: z.number().nullable(),
});
export type Judging = z.infer<typeof Judging>;

export const Submission = SubmissionSummary.extend({
  source: z.string(),
  message: z.string(),
  tests: z.array(TestView).describe('While it is being judged, those so far.'),
  totalTests: z.int().nullable(),
  groups: z.array(Group),
  counterexample: CounterexampleView.nullable(),
  shrinking: z.boolean().describe('A counterexample is still being looked for.'),
  guarded: z.boolean().describe('All that could tell of secret tests is withheld.'),
  judgings: z.array(Judging).describe('Every finished judging, oldest first.'),
});
export type Submission = z.infer<typeof Submission>;

export const Run = z.object({
  id: z.int(),
  problem: z.string(),
  status: Status,
  verdict: Verdict.nullable().describe(
    'Null until done, and also where the answer is unknown or withheld and the program ran well.',
  ),
  message: z.string(),
  ownInput: z.boolean().describe('It is done, and ran on the given input.'),
  tests: z.array(TestView.extend({ verdict: Verdict.nullable() })),
});
export type Run = z.infer<typeof Run>;

const Program = z.object({ problem: z.string(), language: z.string(), source: z.string().min(1) });

export const SUBMISSION_ROUTES = {
  'POST /api/v1/submissions': {
    summary: 'Submit. The answer comes once the submission is on disk',
    access: 'user',
    headers: z.looseObject({
      'idempotency-key': z
        .string()
        .min(1)
        .max(LIMITS.idempotencyKeyLength)
        .optional()
        .describe('Sent again with the same key, it gets the first submission and makes none. Another body gets 422.'),
    }),
    body: Program.extend({ contest: z.string().nullish() }),
    bodyBytes: LIMITS.programBodyBytes,
    status: 201,
    reply: SubmissionSummary,
  },
  'GET /api/v1/submissions': {
    summary: "List one's own submissions, or for an admin everyone's, newest first",
    access: 'user',
    query: z.object({
      user: z.string().optional(),
      problem: z.string().optional(),
      title: z.string().optional().describe("Part of the problem's id, or of its title in any language and any case."),
      contest: z.string().optional(),
      verdict: Verdict.optional(),
      before: ById.shape.id.optional().describe('The last id of the page before.'),
      limit: PageSize.default(50),
    }),
    reply: z.array(SubmissionSummary),
  },
  'GET /api/v1/submissions/:id': {
    summary: 'A submission, for its owner or an admin',
    access: 'user',
    params: ById,
    reply: Submission,
  },
  'GET /api/v1/submissions/:id/judgings/:judging': {
    summary: 'A submission as one of its judgings left it',
    access: 'admin',
    params: ById.extend({ judging: ById.shape.id }),
    reply: Submission,
  },
  'POST /api/v1/runs': {
    summary: 'Run a program on the samples, or on the given input. It counts for nothing',
    access: 'user',
    body: Program.extend({ input: z.string().nullish() }),
    bodyBytes: LIMITS.programBodyBytes,
    status: 201,
    reply: Run,
  },
  'GET /api/v1/runs/:id': { summary: "One of the caller's latest runs", access: 'user', params: ById, reply: Run },
} as const satisfies RouteTable;
