/** Registers the routes of the API table, with their handlers, in Fastify. */
import { resolve } from 'node:path';
import type { FastifyInstance, FastifyRequest, FastifySchema } from 'fastify';
import { z } from 'zod';
import { ErrorBody, type Route } from '../api/common.js';
import { type RouteName, ROUTES } from '../api/index.js';
import { LIMITS } from '../api/limits.js';
import { setAdminFolders } from '../base/server-paths.js';
import type { ServerContext } from '../context/server-context.js';
import type { Account } from '../store/users.js';
import { authorize } from './auth.js';
import { RawReply, type Handlers } from './handlers.js';
import { withUpload } from './upload.js';
import type { Translate } from '../../i18n/message.js';
import { chooseTranslator } from '../locales/translators.js';

const BYTES = z.string().meta({ format: 'binary' });

function describeBinaryContent(type: string): object {
  return { content: { [type]: { schema: BYTES } } };
}

function getSuccessStatus({ status, reply, download }: Route): number {
  return status ?? ((reply ?? download) ? 200 : 204);
}

function buildSchema(route: Route): FastifySchema {
  const { summary, access, params, query, headers, body, reply, download } = route;
  return {
    summary,
    description: `Access: ${access}.`,
    security: [{ token: [] }, { cookie: [] }, ...(access === 'anyone' ? [{}] : [])],
    ...(params && { params }),
    ...(query && { querystring: query }),
    ...(headers && { headers }),
    ...(body && { body }),
    response: {
      [getSuccessStatus(route)]: reply ?? (download ? describeBinaryContent(download) : z.undefined()),
      default: ErrorBody,
    },
  };
}

function addRoute(
  app: FastifyInstance,
  name: RouteName,
  context: ServerContext,
  handle: (call: object) => unknown,
): void {
  const route: Route = ROUTES[name];
  const [method = '', url = ''] = name.split(' ');
  const accounts = new WeakMap<FastifyRequest, Account | undefined>();
  app.route({
    method,
    url,
    schema: buildSchema(route),
    bodyLimit: route.bodyBytes ?? LIMITS.bodyBytes,
    exposeHeadRoute: route.download === undefined,
    // Authorise before reading the body, so that an anonymous client cannot make the server receive an upload.
    onRequest(request, _reply, next) {
      accounts.set(request, authorize(request, route.access, context.tokens));
      next();
    },
    async handler(request, reply) {
      const { params, query, headers } = request;
      const translate: Translate = (message) => chooseTranslator(request).translate(message);
      const call = (body: unknown): unknown =>
        handle({ account: accounts.get(request), params, query, headers, body, translate, request, reply });
      reply.header('cache-control', 'no-store');
      const result = await (route.upload ? withUpload(request, context.uploads, call) : call(request.body));
      reply.code(getSuccessStatus(route));
      if (!(result instanceof RawReply)) return reply.send(result);
      return reply.type(result.type).headers(result.headers).send(result.body);
    },
  });
}

export async function registerRoutes(
  app: FastifyInstance,
  context: ServerContext,
  handlers: Handlers<typeof ROUTES>,
): Promise<void> {
  const addAll = (scope: FastifyInstance, uploads: boolean): void => {
    for (const name of Object.keys(ROUTES) as RouteName[])
      if ('upload' in ROUTES[name] === uploads)
        addRoute(scope, name, context, handlers[name] as (call: object) => unknown);
  };
  const { data, sandbox } = context.options;
  setAdminFolders([data, ...(sandbox.secretFolders ?? [])].map((folder) => resolve(folder)));
  // A form on another site can post plain text, but not JSON.
  app.removeContentTypeParser('text/plain');
  addAll(app, false);
  await app.register((scope, _options, done) => {
    // Clients disagree on a file's content type, so accept any type and leave the body for the handler to stream.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', (_request, _body, parsed) => parsed(null));
    addAll(scope, true);
    done();
  });
}

/** Adds an upload's body to a route's schema for the OpenAPI document. That body is not validated by a schema. */
export function describeUpload(schema: FastifySchema, name: string): FastifySchema {
  const upload = (ROUTES as Record<string, Route | undefined>)[name]?.upload;
  return upload ? { ...schema, consumes: [upload], body: BYTES } : schema;
}
