import { z } from 'zod';
import { GroupName, Person, UserName } from './accounts.js';
import { type RouteTable, Time } from './common.js';
import { LIMITS } from './limits.js';

export const UserGroup = z.object({ name: z.string(), members: z.array(Person) });
export type UserGroup = z.infer<typeof UserGroup>;

export const Mark = z.object({
  score: z.number(),
  submitted: z.boolean(),
  late: z.boolean().describe('A late submission counts.'),
  pending: z.boolean().describe('A submission is not judged yet, or stands at JE.'),
});
export type Mark = z.infer<typeof Mark>;

export const Gradebook = z.object({
  group: z.string(),
  homeworks: z
    .array(z.object({ id: z.string(), name: z.string(), deadline: Time, maxScore: z.number().nullable() }))
    .describe('Those given to the group that have started, by deadline.'),
  rows: z.array(
    z.object({
      user: Person,
      total: z.number(),
      marks: z
        .array(Mark.nullable())
        .describe('One for each homework. Null if the student was not given it, or is disqualified.'),
    }),
  ),
});
export type Gradebook = z.infer<typeof Gradebook>;

const ByGroup = z.object({ group: z.string() });
const Names = z.array(UserName).max(LIMITS.csvRows).default([]);

export const GROUP_ROUTES = {
  'GET /api/v1/groups': { summary: 'List the groups', access: 'admin', reply: z.array(UserGroup) },
  'POST /api/v1/groups': {
    summary: 'Make a group of accounts',
    access: 'admin',
    body: z.strictObject({ name: GroupName, members: Names }),
    bodyBytes: LIMITS.csvBytes,
    status: 201,
    reply: UserGroup,
  },
  'PATCH /api/v1/groups/:group': {
    summary: 'Rename a group, or add and remove members. Its contests that have not ended follow',
    access: 'admin',
    params: ByGroup,
    body: z.strictObject({ name: GroupName.optional(), add: Names, remove: Names }),
    bodyBytes: LIMITS.csvBytes,
    reply: UserGroup,
  },
  'DELETE /api/v1/groups/:group': {
    summary: 'Remove a group that no contest is given to',
    access: 'admin',
    params: ByGroup,
  },
  'GET /api/v1/groups/:group/gradebook': {
    summary: "A group's marks in all its homework",
    access: 'admin',
    params: ByGroup,
    reply: Gradebook,
  },
  'GET /api/v1/groups/:group/gradebook.csv': {
    summary: 'The gradebook, for a spreadsheet',
    access: 'admin',
    params: ByGroup,
    download: 'text/csv',
  },
} as const satisfies RouteTable;
