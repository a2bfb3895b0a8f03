import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { installPath } from '../../base/install.js';
import { HttpError } from '../base/http-error.js';

/** Serves dist/web. The one page does its own routing, so it is the answer to any path that is not the API's. */
export async function addPages(app: FastifyInstance): Promise<void> {
  await app.register(fastifyStatic, {
    root: installPath('dist', 'web', 'assets'),
    prefix: '/assets/',
    // Their names hold their hashes.
    immutable: true,
    maxAge: '1y',
  });
  app.setNotFoundHandler(({ method, url }, reply) => {
    if (!['GET', 'HEAD'].includes(method) || /^\/(?:api|assets)\//.test(url))
      throw new HttpError(404, 'there is no such route');
    const name = url === '/licences.txt' ? url : 'index.html';
    return reply
      .header('cache-control', 'no-cache')
      .sendFile(name, installPath('dist', 'web'), { cacheControl: false });
  });
}
