import { z } from 'zod';
import type { RouteTable } from './common.js';
import { LIMITS } from './limits.js';
import { Language } from './problems.js';
import { Counterexample, Group, Test, Verdict } from './submissions.js';

const Id = z.int().positive();
const Ticket = z.object({ judging: Id, attempt: Id });
const Hash = z.hash('sha256');
const ByWorker = z.object({ worker: z.uuid().describe('A worker makes one up each time it starts.') });

export const Heartbeat = z.object({
  name: z.string().max(256),
  version: z.string().max(64),
  jobs: Id,
  languages: z.array(Language).min(1),
  holding: z.array(Ticket).describe('Work that goes unnamed for 15 s is given to another.'),
  holdUp: z.string().max(4096).optional().describe('Why it takes no work now.'),
});
export type Heartbeat = z.infer<typeof Heartbeat>;

export const Bundle = z.object({
  hash: Hash,
  isFolder: z.boolean().describe("It holds a folder named by the problem's id, whose TypeScript is trusted."),
  timeLimit: z.number().optional(),
  edits: Hash.optional().describe("A second zip, with an admin's edits of the problem."),
});
export type Bundle = z.infer<typeof Bundle>;

export const Claim = z.object({
  ticket: Ticket,
  order: z.object({
    kind: z.enum(['verdict', 'run', 'shrink']),
    problem: z.string(),
    language: z.string(),
    source: z.string(),
    input: z.string().nullable(),
    sharesPoints: z.boolean(),
  }),
  bundle: Bundle,
});
export type Claim = z.infer<typeof Claim>;

const Progress = z.object({
  total: z.int(),
  tests: z.array(Test.extend({ isSample: z.boolean() })).readonly(),
});

const Outcome = Progress.extend({
  verdict: Verdict,
  message: z.string(),
  score: z.number().nullable(),
  maxScore: z.number().nullish(),
  groups: z.array(Group).readonly().optional(),
  counterexample: Counterexample.nullable(),
  ownInput: z.enum(['answered', 'unanswered', 'invalid']).optional(),
});

export const JudgeReport = z.discriminatedUnion('type', [
  z.object({ type: z.literal('progress'), progress: Progress }),
  z.object({ type: z.literal('finish'), outcome: Outcome }),
  z.object({ type: z.literal('fail'), reason: z.string() }),
  z.object({ type: z.literal('release') }),
]);
export type JudgeReport = z.infer<typeof JudgeReport>;

export const WORKER_ROUTES = {
  'PUT /api/v1/workers/:worker': {
    summary: 'Join, or say that one is still at work',
    access: 'worker',
    params: ByWorker,
    body: Heartbeat,
    reply: z.object({
      queue: z.string().describe('The BullMQ queue for its languages.'),
      unwanted: z.array(Ticket).describe('Work to give up.'),
    }),
  },
  'DELETE /api/v1/workers/:worker': { summary: 'Leave, and hand back all work', access: 'worker', params: ByWorker },
  'POST /api/v1/workers/:worker/claims': {
    summary: 'Take the judging that a job names. 503 until the worker has joined',
    access: 'worker',
    params: ByWorker,
    body: z.object({ judging: Id }),
    reply: z.object({ claim: Claim.nullable().describe('Null if it no longer waits.') }),
  },
  'POST /api/v1/workers/:worker/reports': {
    summary: 'Tell of progress, or of how a judging ended',
    access: 'worker',
    params: ByWorker,
    body: z.object({ ticket: Ticket, report: JudgeReport }),
    bodyBytes: LIMITS.reportBytes,
    reply: z.object({ counted: z.boolean().describe('A late or repeated report is not, and changes nothing.') }),
  },
  'GET /api/v1/bundles/:hash': {
    summary: 'A problem or its edits as a zip, by its SHA-256',
    access: 'worker',
    params: z.object({ hash: Hash }),
    download: 'application/zip',
  },
} as const satisfies RouteTable;
