import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, type TestContext } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };
import { folderWith } from '../../support/files.js';
import { startRedis } from '../../support/redis.js';
import {
  type Client,
  createClient,
  openFolderProblems,
  LONG_WAIT,
  SKIPPABLE_CLOCK,
  startServer,
  startService,
} from '../../support/server.js';
import { copyDataTemplate } from './data-template.js';

export const MINUTE = 60_000;

export const cProgram = (body: string) =>
  ['stdio', 'stdlib', 'string', 'unistd'].map((header) => `#include <${header}.h>\n`).join('') +
  `int main() { ${body} }\n`;

const COPY = 'for (int c; (c = getchar()) != EOF;) putchar(c);';

/** Programs for the echo problem, by verdict or behaviour. */
export const SOURCES = {
  AC: cProgram(COPY),
  WA: cProgram('puts("no");'),
  RTE: cProgram('abort();'),
  CE: 'no C',
  slow: cProgram(`sleep(1); ${COPY}`),
  stuck: cProgram('pause();'),
};

export const program = (kind: keyof typeof SOURCES, more = {}) => ({
  problem: 'echo',
  language: 'c',
  source: SOURCES[kind],
  ...more,
});

export const SECRET = 'xyzzy';

/** An ICPC package in which each answer is its input. */
export function echoPackage(more: Record<string, string> = {}, spec = 'limits: { time_limit: 30 }') {
  return {
    'problem.yaml': `problem_format_version: 2025-09\nname: Echo\n${spec}\n`,
    'statement/problem.en.md': 'Print the input.\n',
    'solution/solution.en.md': `The editorial, ${SECRET}. ![](figure.png)\n`,
    'solution/figure.png': SECRET,
    'attachments/notes.txt': 'Some notes.\n',
    'data/sample/1.in': 'hello\n',
    'data/sample/1.ans': 'hello\n',
    [`data/secret/${SECRET}.in`]: `${SECRET}\n`,
    [`data/secret/${SECRET}.ans`]: `${SECRET}\n`,
    ...more,
  };
}

/** A folder for --problems. */
export function problemsFolder(problems: Record<string, Record<string, string>> = { echo: echoPackage() }) {
  const files = Object.entries(problems).flatMap(([id, own]) =>
    Object.entries(own).map(([name, text]) => [`${id}/${name}`, text]),
  );
  return folderWith(Object.fromEntries(files));
}

/** A contest of two hours that began half an hour ago, unless `more` says otherwise. */
export function plan(id: string, { startsIn = -30, ...more }: Record<string, unknown> & { startsIn?: number } = {}) {
  return {
    id,
    name: id,
    start: new Date(Date.now() + startsIn * MINUTE).toISOString(),
    minutes: 120,
    problems: ['echo'],
    ...more,
  };
}

type Site = Awaited<ReturnType<typeof startSite>>;

async function startSite(problems: string, flags: string[], env = {}) {
  const { data, accounts } = await copyDataTemplate();
  const server = await startServer({ data, env, flags: ['--problems', problems, ...flags] });
  const connectAs = (name: keyof typeof accounts) => ({
    ...accounts[name],
    ...createClient(server.url, accounts[name].token),
  });
  const admin = connectAs('admin');
  await openFolderProblems(admin);
  return { server, problems, admin, ada: connectAs('ada'), bob: connectAs('bob'), workerAccount: connectAs('judges') };
}

/** A server with an admin, two contestants and its problems open for practice, for the whole test file. */
export function useSharedSite(problems = problemsFolder(), flags: string[] = []) {
  const site = {} as Site;
  beforeAll(async () => void Object.assign(site, await startSite(problems, flags)));
  afterAll(async () => void (await site.server.stop()));
  return site;
}

/** The same for one test, which may start the server again. */
export async function startOwnSite(
  { onTestFinished }: TestContext,
  flags: string[] = [],
  problems = problemsFolder(),
  env = {},
) {
  const site = await startSite(problems, flags, env);
  onTestFinished(async () => void (await site.server.stop()));
  async function start(now = flags) {
    site.server = await startServer({
      data: site.server.data,
      port: site.server.port,
      flags: ['--problems', problems, ...now],
    });
  }
  return Object.assign(site, { start });
}

/** A Redis, and a server that leaves all judging to workers. Both end with the test. */
export async function startCluster(context: TestContext) {
  const redis = await startRedis(context);
  const site = await startOwnSite(context, ['--redis', redis.url, '--jobs', '0'], problemsFolder(), SKIPPABLE_CLOCK);
  const addWorker = (env = {}, ...flags: string[]) =>
    startWorker(context, redis.url, site.server.url, { GRUNDY_TOKEN: site.workerAccount.token, ...env }, flags);
  const states = async () => (await site.admin.get('queue')).workers.map(({ state }) => state).sort();
  return Object.assign(site, { redis, addWorker, states });
}

/** Starts `grundy worker`, which ends with the test. */
export async function startWorker(
  { onTestFinished }: TestContext,
  redis: string,
  server: string,
  env: object,
  flags: string[] = [],
) {
  const worker = await startService(
    ['worker', '--redis', redis, '--server', server, '--jobs', '1', ...flags],
    /^Judging/,
    { env },
  );
  onTestFinished(async () => void (await worker.stop()));
  return worker;
}

export async function submit(client: Client, ...given: Parameters<typeof program>) {
  return `submissions/${(await client.post('submissions', program(...given))).id}`;
}

export const HEARTBEAT = {
  name: 'hand',
  version: manifest.version,
  jobs: 1,
  languages: [{ id: 'c', name: 'C', extensions: ['c'] }],
};

/** Calls the worker API directly, as a worker would, without Redis. */
export async function joinAsFakeWorker(workerAccount: Client) {
  const path = `workers/${randomUUID()}`;
  const beat = (...holding: object[]) => workerAccount.send('PUT', path, { ...HEARTBEAT, holding });
  await beat();
  const report = async (ticket: object, report: object) =>
    (await workerAccount.post(`${path}/reports`, { ticket, report })).counted;
  return {
    beat,
    report,
    claim: async (judging: number) => (await workerAccount.post(`${path}/claims`, { judging })).claim,
    finish: (ticket: object, verdict: string) =>
      report(ticket, {
        type: 'finish',
        outcome: { verdict, message: '', score: null, total: 0, tests: [], counterexample: null },
      }),
  };
}

export const untilStatus = (client: Client, path: string, status: string) =>
  expect.poll(async () => (await client.get(path)).status, LONG_WAIT).toBe(status);
