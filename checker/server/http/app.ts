import cookie from '@fastify/cookie';
import helmet from '@fastify/helmet';
import swagger from '@fastify/swagger';
import fastify, { type FastifyInstance, type FastifyRequest } from 'fastify';
import { jsonSchemaTransform, serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import manifest from '../../../package.json' with { type: 'json' };
import { LIMITS } from '../api/limits.js';
import { accountRoutes } from '../routes/accounts.js';
import { clarificationRoutes } from '../routes/clarifications.js';
import { contestRoutes } from '../routes/contests.js';
import { problemRoutes } from '../routes/problems.js';
import { queueRoutes } from '../routes/queue.js';
import { scoreboardRoutes } from '../routes/scoreboards.js';
import { submissionRoutes } from '../routes/submissions.js';
import { userRoutes } from '../routes/users.js';
import { workerRoutes } from '../routes/workers.js';
import type { Site } from '../site.js';
import { MINUTE } from '../time.js';
import { admit } from './door.js';
import { answerFault } from './faults.js';
import { Download } from './handlers.js';
import { metricsOf } from './metrics.js';
import { documented, mount } from './mount.js';
import { addPages } from './pages.js';

const [SELF, NONE] = [["'self'"], ["'none'"]];

const POLICY = {
  ...{ defaultSrc: NONE, baseUri: NONE, frameAncestors: NONE },
  ...{ scriptSrc: SELF, styleSrc: SELF, fontSrc: SELF, imgSrc: [...SELF, 'data:'], connectSrc: SELF, formAction: SELF },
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
      jsonSchemaTransform({ ...route, schema: documented(route.schema, `${String(route.route.method)} ${route.url}`) }),
  });
}

function isStillAdmitted({ tokens }: Site, request: FastifyRequest): boolean {
  try {
    return admit(request, 'user', tokens) !== undefined;
  } catch {
    return false;
  }
}

export async function appOf(site: Site): Promise<FastifyInstance> {
  const app = fastify({
    bodyLimit: LIMITS.bodyBytes,
    requestTimeout: 15 * MINUTE,
    // Only a proxy on this machine is believed about the client's address and about TLS.
    trustProxy: 'loopback',
    frameworkErrors: answerFault,
  });
  app.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler).setErrorHandler(answerFault);
  await app.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: POLICY },
    // That is for the TLS proxy to promise.
    strictTransportSecurity: false,
  });
  await app.register(cookie);
  const metrics = metricsOf(site, app);
  await addOpenApi(app);
  await addPages(app);
  await mount(app, site, {
    'GET /healthz': () => ({ ready: true }),
    'GET /api/v1/openapi.json': () => new Download('application/json', JSON.stringify(app.swagger())),
    'GET /metrics': async () => new Download(metrics.contentType, await metrics.metrics()),
    'GET /api/v1/events'({ account, query, request }) {
      const stream = site.streams.open(account, request.ip, query.contest, () => isStillAdmitted(site, request));
      // nginx would otherwise hold events back.
      return new Download('text/event-stream', stream, { 'x-accel-buffering': 'no' });
    },
    ...{ ...accountRoutes(site), ...userRoutes(site), ...problemRoutes(site), ...submissionRoutes(site) },
    ...{ ...contestRoutes(site), ...scoreboardRoutes(site), ...clarificationRoutes(site), ...queueRoutes(site) },
    ...workerRoutes(site),
  });
  return app;
}
