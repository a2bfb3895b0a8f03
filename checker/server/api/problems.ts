import { z } from 'zod';
import { MAX } from '../../base/limits.js';
import { type RouteTable, SingleLine, Slug } from './common.js';
import { LIMITS } from './limits.js';

export const Language = z.object({
  id: z.string(),
  name: z.string(),
  extensions: z.array(z.string()),
  timeFactor: z
    .number()
    .positive()
    .optional()
    .describe('What time limits are multiplied by, unless a problem has its own factor.'),
});
export type Language = z.infer<typeof Language>;

/** The caller's progress on a problem. */
export const Standing = z.enum(['untried', 'tried', 'solved']);
export type Standing = z.infer<typeof Standing>;

export const VerificationStatus = z
  .enum(['unverified', 'waiting', 'verifying', 'done'])
  .describe('A problem that is neither uploaded nor edited is unverified, until an admin asks.');
export type VerificationStatus = z.infer<typeof VerificationStatus>;

export const VerificationSummary = z.object({ status: VerificationStatus, errors: z.int(), warnings: z.int() });
export type VerificationSummary = z.infer<typeof VerificationSummary>;

export const ProblemSummary = z.object({
  id: z.string(),
  names: z.record(z.string(), z.string()).describe('Its title by language code. It may have none.'),
  timeLimit: z.number().describe('Seconds.'),
  timeLimitPending: z.literal(true).optional().describe('The limit is not derived yet, so submissions wait.'),
  memoryLimit: z.number().describe('MiB.'),
  interactive: z.boolean(),
  practice: z.boolean().describe('It is open to everyone outside contests.'),
  source: z.enum(['catalogue', 'folder', 'upload']).describe('Where its copy came from. The folder is --problems.'),
  uploaded: z.boolean(),
  standing: Standing,
  verification: VerificationSummary.optional().describe("Only in an admin's list of problems."),
});
export type ProblemSummary = z.infer<typeof ProblemSummary>;

export const EditedProblem = ProblemSummary.extend({
  outdatedVerdicts: z.int().describe('How many submissions were judged before a change that can change verdicts.'),
});

export const TextLanguage = z
  .string()
  .regex(/^[a-z]{2,3}(?:-[a-z]{2,8})?$/, 'expected a language code, such as en or zh');

export const ProblemProgram = z.strictObject({ language: z.string(), source: z.string().min(1).max(MAX.sourceBytes) });
export type ProblemProgram = z.infer<typeof ProblemProgram>;

export const EditableValues = z.strictObject({
  title: z.string().nullable(),
  statement: z.string().nullable().describe('Markdown.'),
  timeLimit: z.number().positive().max(MAX.timeSeconds).nullable().describe('Seconds, for every test.'),
  memoryLimit: z.int().positive().max(MAX.memoryMib).nullable().describe('MiB, for every test.'),
  samples: z.array(z.string()).nullable().describe('The names of the tests that are samples.'),
  tolerance: z.number().min(0).nullable().describe('The absolute or relative error that a number may have.'),
  check: ProblemProgram.nullable().describe('A testlib checker or an ICPC output validator.'),
  solution: ProblemProgram.nullable().describe('A right solution.'),
});
export type EditableValues = z.infer<typeof EditableValues>;

export const ProblemChanges = EditableValues.extend({
  title: SingleLine.nullable(),
  statement: z
    .string()
    .refine((text) => new Blob([text]).size <= LIMITS.statementBytes, 'expected at most 1 MiB')
    .nullable(),
  practice: z.boolean(),
  language: TextLanguage.describe("That of the title and the statement. The default is the problem's first."),
  was: EditableValues.partial().describe('Old values. If one has changed meanwhile, the request gets 409.'),
}).partial();
export type ProblemChanges = z.infer<typeof ProblemChanges>;

export const ByProblem = z.object({ problem: z.string() });

export const PROBLEM_ROUTES = {
  'GET /api/v1/languages': { summary: 'List the languages', access: 'anyone', reply: z.array(Language) },
  'GET /api/v1/problems': {
    summary: 'List the problems for practice, or for an admin all',
    access: 'anyone',
    reply: z.array(ProblemSummary),
  },
  'GET /api/v1/problems/:problem/test-file': {
    summary: "The whole input or answer of a test. A secret one gets 403 while the problem's tests are withheld",
    access: 'anyone',
    params: ByProblem,
    query: z.object({
      test: z.string().describe("Its name, as in a submission's result."),
      part: z.enum(['input', 'answer']),
    }),
    download: 'application/octet-stream',
  },
  'PUT /api/v1/problems/:problem': {
    summary:
      'Upload an ICPC, Polygon or Hydro package, or replace an uploaded one. A new problem is not open for practice',
    access: 'admin',
    params: z.object({ problem: Slug }),
    query: z.object({ replace: z.stringbool().default(true).describe('With false, an id that is taken gets 409.') }),
    upload: 'application/zip',
    bodyBytes: LIMITS.packageBytes,
    reply: ProblemSummary.extend({
      replaced: z.boolean(),
      submissions: z.int().describe('How many it has. They keep their verdicts until they are rejudged.'),
    }),
  },
  'PATCH /api/v1/problems/:problem': {
    summary: "Change the fields that are sent. Null removes an edit, so that the problem's own value counts again",
    access: 'admin',
    params: ByProblem,
    body: ProblemChanges,
    bodyBytes: LIMITS.problemEditBytes,
    reply: EditedProblem,
  },
} as const satisfies RouteTable;
