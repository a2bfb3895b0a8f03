import { z } from 'zod';
import { Person } from './accounts.js';
import { ById, type RouteTable, Time } from './common.js';
import { Judging, SubmissionSummary } from './submissions.js';

/** The kinds of work, most urgent first. */
export const Lane = z.enum(['contest', 'run', 'practice', 'rejudge', 'shrink']);
export type Lane = z.infer<typeof Lane>;

export const Worker = z.object({
  id: z.string(),
  name: z.string().describe("Its machine's host name."),
  state: z.enum(['idle', 'busy', 'lost']).describe('A lost one has stopped answering, and others have its work.'),
  jobs: z.int(),
  busy: z.int().describe('How many judgings it has now.'),
  judged: z.int().describe('How many results it has given this server.'),
  languages: z.array(z.string()),
  seenAt: Time,
});
export type Worker = z.infer<typeof Worker>;

export const Queue = z.object({
  jobs: z.int().describe('How many judgings the server does at once.'),
  waiting: z.record(Lane, z.int()),
  judging: z.array(
    z.object({ lane: Lane, submission: z.int().nullable(), user: Person, problem: z.string(), startedAt: Time }),
  ),
  workers: z.array(Worker).describe('Empty unless the server runs with --redis.'),
  holdUps: z.array(z.string()).describe('Why judging waits, if it is not only for its turn.'),
  judgeErrors: z.int().describe('How many submissions stand at JE. List them with ?verdict=JE.'),
  questions: z.int().describe('How many questions have no answer.'),
});
export type Queue = z.infer<typeof Queue>;

export const RejudgeScope = z
  .strictObject({ submission: z.int().positive(), problem: z.string(), contest: z.string() })
  .partial()
  .refine((scope) => Object.keys(scope).length > 0, 'expected a submission, a problem or a contest')
  .describe('The submissions that match all that is given.');
export type RejudgeScope = z.infer<typeof RejudgeScope>;

export const RejudgeSummary = z.object({
  id: z.int(),
  scope: RejudgeScope,
  by: Person,
  createdAt: Time,
  total: z.int(),
  done: z.int().describe('How many it no longer waits for: those it judged, and those that were superseded.'),
  superseded: z.int().describe('How many a later rejudge took over before this one had judged them.'),
  changed: z.int().describe('How many have another verdict or score than before.'),
});
export type RejudgeSummary = z.infer<typeof RejudgeSummary>;

export const Rejudge = RejudgeSummary.extend({
  changes: z.array(z.object({ submission: SubmissionSummary, before: Judging, after: Judging })),
});
export type Rejudge = z.infer<typeof Rejudge>;

export const QUEUE_ROUTES = {
  'GET /api/v1/queue': { summary: "The queue's state, and what needs an admin", access: 'admin', reply: Queue },
  'POST /api/v1/rejudges': {
    summary: 'Judge submissions again. Each keeps its place on the scoreboard until its new verdict is in',
    access: 'admin',
    body: RejudgeScope,
    status: 201,
    reply: RejudgeSummary,
  },
  'GET /api/v1/rejudges': {
    summary: 'List the rejudges, newest first',
    access: 'admin',
    reply: z.array(RejudgeSummary),
  },
  'GET /api/v1/rejudges/:id': {
    summary: 'A rejudge and what it changed',
    access: 'admin',
    params: ById,
    reply: Rejudge,
  },
} as const satisfies RouteTable;
