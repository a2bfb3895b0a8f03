import { z } from 'zod';
import type { RouteTable } from './common.js';
import { Status, SubmissionSummary, TestView } from './submissions.js';

/**
 * The `data` of a server-sent event. Events are unnamed and are never replayed, so a client refetches its data after
 * `hello`, which is the first event on every connection.
 */
export const LiveEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('hello') }),
  z
    .object({ type: z.literal('submission'), submission: SubmissionSummary })
    .describe('To its owner and admins: it is new, its status changed, or its shrinking ended.'),
  z
    .object({ type: z.literal('tests'), submission: z.int(), from: z.int(), total: z.int(), tests: z.array(TestView) })
    .describe('To its owner and admins: the tests from the index `from` on.'),
  z.object({ type: z.literal('run'), id: z.int(), status: Status }).describe('To its owner.'),
  z.object({ type: z.literal('contest'), contest: z.string() }).describe('It was changed, began, froze or ended.'),
  z
    .object({ type: z.literal('scoreboard'), contest: z.string() })
    .describe(
      "The caller's view of the watched scoreboard changed. At most one comes in two seconds, and fewer when over 100 watch.",
    ),
  z
    .object({ type: z.literal('clarification'), contest: z.string(), id: z.int() })
    .describe('To those who may read it, or could until now: it is new, was answered, or the caller has read it.'),
  z
    .object({ type: z.literal('queue') })
    .describe('To admins: the queue or a rejudge moved. At most one in two seconds.'),
]);
export type LiveEvent = z.infer<typeof LiveEvent>;

export const EVENT_ROUTES = {
  'GET /api/v1/events': {
    summary: 'Server-sent events for the caller',
    access: 'anyone',
    query: z.object({ contest: z.string().optional().describe('The contest whose scoreboard is watched.') }),
    download: 'text/event-stream',
  },
} as const satisfies RouteTable;
