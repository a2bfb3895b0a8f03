/** The whole API as data. It validates requests, shapes replies and generates the OpenAPI document. */
import { z } from 'zod';
import { ACCOUNT_ROUTES, USER_ROUTES } from './accounts.js';
import { AUTHORING_ROUTES } from './authoring.js';
import { CLARIFICATION_ROUTES } from './clarifications.js';
import type { RouteTable } from './common.js';
import { CONTEST_ROUTES } from './contests.js';
import { EVENT_ROUTES } from './events.js';
import { GROUP_ROUTES } from './groups.js';
import { PROBLEM_PAGE_ROUTES } from './problem-page.js';
import { PROBLEM_ROUTES } from './problems.js';
import { QUEUE_ROUTES } from './queue.js';
import { REVIEW_ROUTES } from './review.js';
import { SCOREBOARD_ROUTES } from './scoreboards.js';
import { SUBMISSION_ROUTES } from './submissions.js';
import { WORKER_ROUTES } from './workers.js';

export type * from './accounts.js';
export type * from './authoring.js';
export type * from './clarifications.js';
export type * from './common.js';
export type * from './contests.js';
export type * from './events.js';
export type * from './groups.js';
export type * from './problem-page.js';
export type * from './problems.js';
export type * from './queue.js';
export type * from './review.js';
export type * from './scoreboards.js';
export type * from './submissions.js';
export type * from './workers.js';

export const ROUTES = {
  'GET /healthz': { summary: 'Whether the server is ready', access: 'anyone', reply: z.object({ ready: z.boolean() }) },
  'GET /api/v1/openapi.json': { summary: 'This document', access: 'anyone', download: 'application/json' },
  'GET /metrics': { summary: 'Metrics for Prometheus', access: 'admin', download: 'text/plain' },
  ...ACCOUNT_ROUTES,
  ...USER_ROUTES,
  ...GROUP_ROUTES,
  ...PROBLEM_ROUTES,
  ...PROBLEM_PAGE_ROUTES,
  ...AUTHORING_ROUTES,
  ...SUBMISSION_ROUTES,
  ...CONTEST_ROUTES,
  ...SCOREBOARD_ROUTES,
  ...REVIEW_ROUTES,
  ...CLARIFICATION_ROUTES,
  ...QUEUE_ROUTES,
  ...WORKER_ROUTES,
  ...EVENT_ROUTES,
} as const satisfies RouteTable;

export type RouteName = keyof typeof ROUTES;
type Part = 'params' | 'query' | 'headers' | 'body' | 'reply';
type SchemaOf<Name extends RouteName, Key extends Part> =
  (typeof ROUTES)[Name] extends Record<Key, infer Schema extends z.ZodType> ? Schema : z.ZodUndefined;

/** The type of a request part as the client sends it, such as `RequestInput<'POST /api/v1/runs', 'body'>`. */
export type RequestInput<Name extends RouteName, Key extends Part> = z.input<SchemaOf<Name, Key>>;
/** The type of a request part after validation. */
export type ParsedInput<Name extends RouteName, Key extends Part> = z.output<SchemaOf<Name, Key>>;
export type Reply<Name extends RouteName> = ParsedInput<Name, 'reply'>;
