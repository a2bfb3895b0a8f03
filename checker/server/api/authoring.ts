import { z } from 'zod';
import { Person } from './accounts.js';
import { ById, type RouteTable, SingleLine, Slug } from './common.js';
import { ByContest } from './contests.js';
import { LIMITS } from './limits.js';
import { ProblemText } from './problem-page.js';
import { ByProblem, EditableValues, EditedProblem, TextLanguage, VerificationSummary } from './problems.js';
import { Verdict } from './submissions.js';

/** The kinds of image that a problem's page serves. */
export const IMAGE_NAME = /\.(?:png|jpe?g|gif|webp|svg)$/i;

export const OriginalProblem = z.object({
  timeLimit: z.number().nullable().describe('Null until it is derived.'),
  memoryLimit: z.number(),
  statementKind: ProblemText.shape.kind.nullable(),
  hasTests: z.boolean(),
  tests: z.array(z.string()).describe('The stored ones, which can be samples.'),
  generatesTests: z.boolean(),
  subtasks: z.array(z.object({ name: z.string(), points: z.number().nullable() })),
  checker: z.string().nullable().describe("The file's name of its checker or interactor."),
  tolerance: z.number().nullable(),
  hasSolution: z.boolean(),
});
export type OriginalProblem = z.infer<typeof OriginalProblem>;

export const Verification = VerificationSummary.extend({
  findings: z.array(z.object({ severity: z.enum(['error', 'warning']), message: z.string() })),
});
export type Verification = z.infer<typeof Verification>;

export const ProblemSettings = EditedProblem.extend({
  language: z.string().describe('That of the title and the statement in `values`.'),
  languages: z.array(z.string()).describe('Those in which it has a title or a statement.'),
  values: EditableValues.describe('As PATCH takes them.'),
  original: OriginalProblem.describe('What its package or its zip of tests says, before any edit.'),
  madeHere: z.boolean().describe('It was made on the server, so its tests can be replaced by themselves.'),
  images: z.array(z.object({ name: z.string(), uploaded: z.boolean() })),
  addedTests: z.array(z.object({ name: z.string(), subtask: z.string().optional() })),
  verification: Verification,
});
export type ProblemSettings = z.infer<typeof ProblemSettings>;

export const FoundCounterexample = z.object({
  id: z.int().describe('That of the first submission that fails on it.'),
  problem: z.string(),
  state: z
    .enum(['new', 'added', 'outdated', 'unanswered', 'no-subtask'])
    .describe('Only a new one can be added. An outdated one was found before the problem changed.'),
  input: z.string(),
  isCut: z.boolean(),
  expected: z.string().nullable(),
  validity: z.enum(['format', 'validator', 'inferred']).describe('What says that the input is valid.'),
  format: z.string().nullable().describe('The inferred format, if the validity rests on it.'),
  subtask: z.string().nullable().describe('The subtask that it is known to be valid for.'),
  subtasks: z.array(z.string()).describe('In a scoring problem, those that can take it.'),
  submissions: z.array(z.object({ id: z.int(), user: Person, verdict: Verdict, got: z.string() })),
});
export type FoundCounterexample = z.infer<typeof FoundCounterexample>;

export const StressSearch = z.object({
  status: z.enum(['none', 'searching', 'done']),
  total: z.int().describe('How many accepted submissions it has.'),
  done: z.int(),
  counterexamples: z.array(FoundCounterexample),
  skipped: z.array(z.object({ problem: z.string(), reason: z.string(), submissions: z.int() })),
});
export type StressSearch = z.infer<typeof StressSearch>;

export const ChosenCounterexample = z.strictObject({
  id: z.int(),
  subtask: z.string().optional().describe('Needed in a scoring problem, unless the counterexample names one.'),
  confirmed: z.boolean().optional().describe('Needed if its validity is inferred: the statement allows the input.'),
});
export type ChosenCounterexample = z.infer<typeof ChosenCounterexample>;

const ByImage = z.object({ name: z.string() });
const NewImage = z.object({
  name: z
    .string()
    .regex(/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u, 'expected up to 64 letters, digits, ".", "-" and "_"')
    .regex(IMAGE_NAME, 'expected a name that ends in .png, .jpg, .gif, .webp or .svg'),
});
const ON_PROBLEM = { access: 'admin', params: ByProblem } as const;
const ON_CONTEST = { access: 'admin', params: ByContest } as const;

export const AUTHORING_ROUTES = {
  'POST /api/v1/problems': {
    summary: 'Make a problem that has only a title so far',
    access: 'admin',
    body: z.strictObject({ id: Slug, title: SingleLine, language: TextLanguage.default('en') }),
    status: 201,
    reply: ProblemSettings,
  },
  'GET /api/v1/problems/:problem/settings': {
    summary: 'What can be edited in a problem, and what its verification found',
    ...ON_PROBLEM,
    query: z.object({ language: TextLanguage.optional() }),
    reply: ProblemSettings,
  },
  'PUT /api/v1/problems/:problem/tests': {
    summary: 'Give a problem that was made on the server its tests, in place of any earlier ones',
    ...ON_PROBLEM,
    upload: 'application/zip',
    bodyBytes: LIMITS.packageBytes,
    reply: ProblemSettings,
  },
  'DELETE /api/v1/problems/:problem': {
    summary:
      "Remove an uploaded or made problem that no contest has, with the admins' submissions, if it has no others",
    ...ON_PROBLEM,
  },
  'DELETE /api/v1/problems/:problem/added-test': {
    summary: 'Remove a test that was added from a stress search',
    ...ON_PROBLEM,
    query: z.object({ name: z.string() }),
  },
  'PUT /api/v1/problems/:problem/image': {
    summary: 'Add or replace an image that an edited statement can show',
    ...ON_PROBLEM,
    query: NewImage,
    upload: 'application/octet-stream',
    bodyBytes: LIMITS.imageBytes,
  },
  'GET /api/v1/problems/:problem/image': {
    summary: 'An image, whether or not a statement shows it',
    ...ON_PROBLEM,
    query: ByImage,
    download: 'application/octet-stream',
  },
  'DELETE /api/v1/problems/:problem/image': { summary: 'Remove an uploaded image', ...ON_PROBLEM, query: ByImage },
  'POST /api/v1/problems/:problem/verification': {
    summary: 'Verify a problem again, or one that is neither uploaded nor edited',
    ...ON_PROBLEM,
    reply: Verification,
  },
  'PUT /api/v1/contests/:contest/stress-search': {
    summary: 'Look for inputs on which accepted submissions fail. It replaces an earlier search',
    ...ON_CONTEST,
    body: z.strictObject({
      seconds: z.number().positive().max(LIMITS.searchSeconds).default(5).describe('For each submission.'),
    }),
    reply: StressSearch,
  },
  'GET /api/v1/contests/:contest/stress-search': {
    summary: "The search's progress, and what it has found",
    ...ON_CONTEST,
    reply: StressSearch,
  },
  'DELETE /api/v1/contests/:contest/stress-search': { summary: 'Stop the search. What it found stays', ...ON_CONTEST },
  'GET /api/v1/contests/:contest/stress-search/:id/input': {
    summary: 'The whole input of a counterexample',
    access: 'admin',
    params: ByContest.extend(ById.shape),
    download: 'text/plain',
  },
  'POST /api/v1/contests/:contest/stress-search/tests': {
    summary: 'Add counterexamples to their problems as secret tests. Verdicts stand until they are rejudged',
    ...ON_CONTEST,
    body: z.strictObject({ counterexamples: z.array(ChosenCounterexample).min(1).max(LIMITS.addedTests) }),
    reply: z.object({ problems: z.array(z.string()).describe('Those to rejudge.') }),
  },
} as const satisfies RouteTable;
