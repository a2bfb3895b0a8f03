import cookie from '@fastify/cookie';
import helmet from '@fastify/helmet';
import swagger from '@fastify/swagger';
import fastify, { type FastifyInstance, type FastifyRequest } from 'fastify';
import { jsonSchemaTransform, serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import manifest from '../../package.json' with { type: 'json' };
import { LIMITS } from './api/limits.js';
import { createAccountHandlers } from './routes/accounts.js';
import { createAuthoringHandlers } from './routes/authoring.js';
import { createClarificationHandlers } from './routes/clarifications.js';
import { createContestHandlers } from './routes/contests.js';
import { createGroupHandlers } from './routes/groups.js';
import { createProblemPageHandlers } from './routes/problem-page.js';
import { createProblemHandlers } from './routes/problems.js';
import { createQueueHandlers } from './routes/queue.js';
import { createReviewHandlers } from './routes/review.js';
import { createScoreboardHandlers } from './routes/scoreboards.js';
import { createSubmissionHandlers } from './routes/submissions.js';
import { createUserHandlers } from './routes/users.js';
import { createWorkerHandlers } from './routes/workers.js';
import type { ServerContext } from './context/server-context.js';
import { MINUTE } from './base/time.js';
import { authorize } from './http/auth.js';
import { handleError } from './http/error-handler.js';
import { RawReply } from './http/handlers.js';
import { createMetrics } from './http/metrics.js';
import { describeUpload, registerRoutes } from './http/register-routes.js';
import { addPages } from './http/pages.js';

const SELF = ["'self'"];
const NONE = ["'none'"];

const CONTENT_SECURITY_POLICY = {
  defaultSrc: NONE,
  baseUri: NONE,
  frameAncestors: NONE,
  scriptSrc: SELF,
  styleSrc: SELF,
  fontSrc: SELF,
  imgSrc: [...SELF, 'data:'],
  connectSrc: SELF,
  formAction: SELF,
};

function addOpenApi(app: FastifyInstance): PromiseLike<unknown> {
  return app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Grundy', version: manifest.version },
      components: {
        securitySchemes: {
          token: { type: 'http', scheme: 'bearer' },
          cookie: { type: 'apiKey', in: 'cookie', name: 'grundy_session' },
        },
      },
    },
    transform: (route) =>
      jsonSchemaTransform({
        ...route,
        schema: describeUpload(route.schema, `${String(route.route.method)} ${route.url}`),
      }),
  });
}

function isStillAuthorized({ tokens }: ServerContext, request: FastifyRequest): boolean {
  try {
    return authorize(request, 'user', tokens) !== undefined;
  } catch {
    return false;
  }
}

export async function createApp(context: ServerContext): Promise<FastifyInstance> {
  const app = fastify({
    bodyLimit: LIMITS.bodyBytes,
    requestTimeout: 15 * MINUTE,
    // Trust the X-Forwarded-* headers only from a proxy on this machine.
    trustProxy: 'loopback',
    frameworkErrors: handleError,
    // A group's name has up to 100 characters, and the router counts UTF-16 code units.
    routerOptions: { maxParamLength: 200 },
  });
  app.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler).setErrorHandler(handleError);
  await app.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: CONTENT_SECURITY_POLICY },
    // HSTS is left to the proxy that terminates TLS.
    strictTransportSecurity: false,
  });
  await app.register(cookie);
  const metrics = createMetrics(context, app);
  await addOpenApi(app);
  await addPages(app);
  await registerRoutes(app, context, {
    'GET /healthz': () => ({ ready: true }),
    'GET /api/v1/openapi.json': () => new RawReply('application/json', JSON.stringify(app.swagger())),
    'GET /metrics': async () => new RawReply(metrics.contentType, await metrics.metrics()),
    'GET /api/v1/events'({ account, query, request }) {
      const stream = context.streams.open(account, request.ip, query.contest, () =>
        isStillAuthorized(context, request),
      );
      // Stops nginx from buffering the events.
      return new RawReply('text/event-stream', stream, { 'x-accel-buffering': 'no' });
    },
    ...createAccountHandlers(context),
    ...createUserHandlers(context),
    ...createGroupHandlers(context),
    ...createProblemHandlers(context),
    ...createProblemPageHandlers(context),
    ...createAuthoringHandlers(context),
    ...createSubmissionHandlers(context),
    ...createContestHandlers(context),
    ...createScoreboardHandlers(context),
    ...createReviewHandlers(context),
    ...createClarificationHandlers(context),
    ...createQueueHandlers(context),
    ...createWorkerHandlers(context),
  });
  return app;
}
