import { z } from 'zod';
import { type RouteTable, Slug } from './common.js';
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

export const ProblemSummary = z.object({
  id: z.string(),
  names: z.record(z.string(), z.string()).describe('Its title by language code. It may have none.'),
  timeLimit: z.number().describe('Seconds.'),
  memoryLimit: z.number().describe('MiB.'),
  interactive: z.boolean(),
  practice: z.boolean().describe('It is open to everyone outside contests.'),
  source: z.enum(['catalogue', 'folder', 'upload']).describe('Where its copy came from. The folder is --problems.'),
  uploaded: z.boolean(),
  standing: Standing,
});
export type ProblemSummary = z.infer<typeof ProblemSummary>;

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
    summary: 'Open or close a problem for practice',
    access: 'admin',
    params: ByProblem,
    body: z.object({ practice: z.boolean() }),
    reply: ProblemSummary,
  },
} as const satisfies RouteTable;
