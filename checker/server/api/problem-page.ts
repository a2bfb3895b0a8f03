import { z } from 'zod';
import type { RouteTable } from './common.js';
import { ByProblem, ProblemSummary } from './problems.js';

export const ProblemText = z.object({
  language: z.string(),
  kind: z.enum(['markdown', 'latex', 'html', 'pdf', 'text']),
  source: z
    .string()
    .describe(
      "The setter's text with the files that it includes and without its comments, not sanitised. Empty for a PDF.",
    ),
  url: z.string().describe('Where a PDF is, and what the paths of images are relative to.'),
  files: z
    .array(z.object({ name: z.string(), url: z.string() }))
    .optional()
    .describe('Where each figure or linked file is, by its name in the text. A missing one is not listed.'),
});
export type ProblemText = z.infer<typeof ProblemText>;

const SampleSide = z.enum(['input', 'answer']);

export const Sample = z.object({
  name: z.string(),
  input: z.string(),
  answer: z.string().nullable(),
  cut: z
    .array(z.object({ side: SampleSide, bytes: z.number(), url: z.string() }))
    .optional()
    .describe('The sides that are too long to be given whole, and so end in "...", with their sizes and downloads.'),
});
export type Sample = z.infer<typeof Sample>;

export const Problem = ProblemSummary.extend({
  languageTimeLimits: z
    .array(z.object({ language: z.string(), name: z.string(), timeLimit: z.number() }))
    .describe('The languages whose time limit, in seconds, is not `timeLimit`.'),
  statements: z.array(ProblemText),
  samples: z.array(Sample),
  attachments: z.array(z.object({ name: z.string(), bytes: z.number(), url: z.string() })),
  hasEditorial: z.boolean().describe('It has one, and the caller may read it now.'),
  guarded: z
    .boolean()
    .describe('Its secret tests, answers, counterexamples and editorial are withheld from the caller.'),
  contests: z.array(z.string()).describe('The running contests in which alone the caller may submit it.'),
  inContest: z.boolean().describe('A running contest has it, so the caller may not submit it for practice.'),
});
export type Problem = z.infer<typeof Problem>;

export const PROBLEM_PAGE_ROUTES = {
  'GET /api/v1/problems/:problem': {
    summary: 'A problem with its statements and samples',
    access: 'anyone',
    params: ByProblem,
    reply: Problem,
  },
  'GET /api/v1/problems/:problem/editorial': {
    summary: "A problem's editorial in each language",
    access: 'anyone',
    params: ByProblem,
    reply: z.array(ProblemText),
  },
  'GET /api/v1/problems/:problem/files/:part/:language/*': {
    summary: 'An image or a PDF of a statement or an editorial',
    access: 'anyone',
    params: ByProblem.extend({ part: z.enum(['statement', 'solution']), language: z.string(), '*': z.string() }),
    download: 'application/octet-stream',
  },
  'GET /api/v1/problems/:problem/attachments/*': {
    summary: "One of a problem's files for contestants",
    access: 'anyone',
    params: ByProblem.extend({ '*': z.string() }),
    download: 'application/octet-stream',
  },
  'GET /api/v1/problems/:problem/samples/:number/:side': {
    summary: 'The whole input or answer of a sample, counted from 1',
    access: 'anyone',
    params: ByProblem.extend({ number: z.coerce.number().int(), side: SampleSide }),
    download: 'application/octet-stream',
  },
} as const satisfies RouteTable;
