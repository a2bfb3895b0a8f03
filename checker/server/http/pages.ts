import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { installPath } from '../../base/install.js';
import { HttpError } from '../base/http-error.js';

/** Serves dist/web. It is a single-page app, so every path outside /api and /assets gets index.html. */
export async function addPages(app: FastifyInstance): Promise<void> {
  await app.register(fastifyStatic, {
    root: installPath('dist', 'web', 'assets'),
    prefix: '/assets/',
    // Asset names include a content hash.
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
