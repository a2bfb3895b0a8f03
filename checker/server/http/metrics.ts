import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Counter, exponentialBuckets, Gauge, Histogram, Registry } from 'prom-client';
import { Worker } from '../api/queue.js';
import type { ServerContext } from '../context/server-context.js';
import { SECOND } from '../base/time.js';

function addGauges({ queue, workerRegistry, submissions, streams }: ServerContext, registers: Registry[]): void {
  const gauge = (name: string, help: string, labelNames: string[], read: (gauge: Gauge) => void): Gauge =>
    new Gauge({
      name: `grundy_${name}`,
      help,
      labelNames,
      registers,
      collect() {
        read(this);
      },
    });
  gauge('waiting', 'Judgings that wait.', ['lane'], (waiting) => {
    for (const [lane, count] of Object.entries(queue.getState().waiting)) waiting.set({ lane }, count);
  });
  gauge('judging', 'Judgings under way.', [], (judging) => judging.set(queue.getState().judging.length));
  gauge('judge_errors', 'Submissions that stand at JE.', [], (errors) => errors.set(submissions.countJudgeErrors()));
  gauge('streams', 'Open streams of live events.', [], (open) => open.set(streams.all.size));
  if (!workerRegistry) return;
  gauge('redis_up', 'Whether Redis is connected.', [], (up) =>
    up.set(Number(workerRegistry.redisDispatcher.isConnected)),
  );
  gauge('workers', 'Workers.', ['state'], (workers) => {
    for (const state of Worker.shape.state.options)
      workers.set({ state }, workerRegistry.list().filter((worker) => worker.state === state).length);
  });
}

/** Starts collecting Prometheus metrics for the queue, the workers and HTTP requests. */
export function createMetrics(context: ServerContext, app: FastifyInstance): Registry {
  const register = new Registry();
  const registers = [register];
  collectDefaultMetrics({ register, eventLoopMonitoringPrecision: 100 });
  addGauges(context, registers);
  const finished = new Counter({
    name: 'grundy_judgings_total',
    help: 'Judgings that have finished.',
    labelNames: ['lane', 'verdict'],
    registers,
  });
  const durations = new Histogram({
    name: 'grundy_judging_seconds',
    help: 'From the claim of a judging to its result.',
    labelNames: ['lane'],
    buckets: exponentialBuckets(0.125, 2, 12),
    registers,
  });
  const requests = new Histogram({
    name: 'grundy_request_seconds',
    help: 'The time to answer a request.',
    labelNames: ['method', 'route', 'status'],
    buckets: exponentialBuckets(0.001, 4, 8),
    registers,
  });
  context.queue.on('statusChanged', ({ lane, verdict, startedAt }) => {
    if (verdict === null || startedAt === null) return;
    finished.inc({ lane, verdict });
    durations.observe({ lane }, (Date.now() - startedAt) / SECOND);
  });
  app.addHook('onResponse', ({ method, routeOptions }, { statusCode, elapsedTime }, next) => {
    requests.observe({ method, route: routeOptions.url ?? '', status: statusCode }, elapsedTime / SECOND);
    next();
  });
  return register;
}
