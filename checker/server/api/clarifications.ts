import { z } from 'zod';
import { Person } from './accounts.js';
import { ById, type RouteTable, Time } from './common.js';
import { ByContest } from './contests.js';
import { LIMITS } from './limits.js';
import { ProblemSummary } from './problems.js';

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

export const UnreadClarification = Clarification.extend({
  contest: z.object({ id: z.string(), name: z.string() }),
  problemLabel: z.string().nullable(),
  problemNames: ProblemSummary.shape.names,
});
export type UnreadClarification = z.infer<typeof UnreadClarification>;

const Message = z.string().trim().min(1).max(LIMITS.messageLength);
const PostBody = z.object({ problem: z.string().nullish(), text: Message });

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
  'GET /api/v1/unread-clarifications': {
    summary: "List the unread announcements and answers of one's contests, or for an admin the unread open questions",
    access: 'user',
    reply: z.array(UnreadClarification).describe('The newest first, and no more than a page holds.'),
  },
  'POST /api/v1/clarification-reads': {
    summary: 'Mark clarifications as read. One whose answer has changed since `answeredAt` stays unread',
    access: 'user',
    body: z.object({
      clarifications: z.array(Clarification.pick({ id: true, answeredAt: true })).max(LIMITS.pageRows),
    }),
  },
} as const satisfies RouteTable;
