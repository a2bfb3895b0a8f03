import { once } from 'node:events';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { folderWith } from './files.js';
import { COMMAND, grundy } from './grundy.js';

/** Only a guard against a hang. */
export const LONG_WAIT = { timeout: 120_000 };

/** The environment that a service needs for its `skip15Seconds` to work. */
export const SKIPPABLE_CLOCK = { NODE_OPTIONS: `--import=${new URL('fast-forward.js', import.meta.url)}` };

/** Calls the API as the holder of `token`. A Buffer is sent as it is, and any other body as JSON. */
export function createClient(url: string, token?: string) {
  function open(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const isJson = body !== undefined && !Buffer.isBuffer(body);
    return fetch(url + (path.startsWith('/') ? path : `/api/v1/${path}`), {
      method,
      body: isJson ? JSON.stringify(body) : (body as Buffer | undefined),
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(isJson && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
  }

  async function call(...request: Parameters<typeof open>) {
    const response = await open(...request);
    const text = await response.text();
    const json = response.headers.get('content-type')?.includes('/json') && text ? JSON.parse(text) : undefined;
    return { status: response.status, headers: response.headers, text, json };
  }

  /** The reply of a call that must succeed. */
  async function send(method: string, path: string, body?: unknown) {
    const { status, text, json } = await call(method, path, body);
    if (status >= 300) throw new Error(`${method} ${path}: ${status} ${text}`);
    return json;
  }

  const get = (path: string) => send('GET', path);
  const post = (path: string, body?: unknown) => send('POST', path, body);

  /** A submission or a run, once it is done. */
  async function waitUntilDone(path: string) {
    return vi.waitUntil(async () => {
      const reply = await get(path);
      return reply.status === 'done' && reply;
    }, LONG_WAIT);
  }

  const submitAndWait = async (submission: object) =>
    waitUntilDone(`submissions/${(await post('submissions', submission)).id}`);
  const runAndWait = async (run: object) => waitUntilDone(`runs/${(await post('runs', run)).id}`);
  /** Opens the stream of events, and gathers them until the server ends it. */
  async function listen(query = '') {
    const response = await open('GET', `events${query}`);
    const heard = { text: '', isOpen: true };
    const collect = new WritableStream({ write: (chunk) => void (heard.text += chunk) });
    const end = () => (heard.isOpen = false);
    response.body!.pipeThrough(new TextDecoderStream()).pipeTo(collect).then(end, end);
    const of = (type: string) =>
      Array.from(heard.text.matchAll(/^data: (.*)\n/gm), ([, data]) => JSON.parse(data)).filter(
        (event) => event.type === type,
      );
    return {
      heard,
      of,
      until: (type: string, count = 1) => expect.poll(() => of(type).length, LONG_WAIT).toBeGreaterThanOrEqual(count),
    };
  }

  return { token, listen, open, call, send, get, post, waitUntilDone, submitAndWait, runAndWait };
}

/** Opens every problem from --problems for practice. */
export async function openFolderProblems(admin: Client) {
  for (const { id, source } of await admin.get('problems'))
    if (source === 'folder') await admin.send('PATCH', `problems/${id}`, { practice: true });
}

export type Client = ReturnType<typeof createClient>;

/** Runs `grundy user add`, and returns its name, password and token. */
export async function addUser(data: string, name: string, ...flags: string[]) {
  const { stdout, stderr, failed } = await grundy(['user', 'add', name, '--data', data, '--json', ...flags]);
  if (failed) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** Starts a command that runs until it is stopped, and waits until it has printed `ready`. */
export async function startService(words: string[], ready: RegExp, options = {}) {
  const child = grundy(words, options);
  const said = { stdout: '', stderr: '' };
  child.stderr.on('data', (chunk) => (said.stderr += chunk));
  await new Promise<void>((resolve, reject) => {
    child.stdout.on('data', (chunk) => ready.test((said.stdout += chunk)) && resolve());
    child.then(() => reject(new Error(`it ended: ${said.stderr}`)));
  });
  /** Resolves with its exit status. */
  async function stop(signal: NodeJS.Signals = 'SIGTERM') {
    child.kill(signal);
    return (await child).exitCode;
  }
  async function skip15Seconds() {
    const skipped = once(child.stdout, 'data');
    process.kill(child.pid!, 'SIGUSR2');
    await skipped;
  }
  return { pid: child.pid!, said, stop, skip15Seconds };
}

/** Starts `grundy serve` on loopback. Give `data` and `port` to start one again. The caller stops it. */
export async function startServer({
  data = join(folderWith(), 'data'),
  port = 0,
  flags = [] as string[],
  env = {},
  command = COMMAND,
} = {}) {
  const words = ['serve', '--data', data, '--port', String(port), '--jobs', '1', '--rate-limit', '0', ...flags];
  const service = await startService(words, /serving on .*\n/, { env, command });
  const [url, setupLink] = service.said.stdout.match(/http:\S+/g)!;
  return {
    ...service,
    url,
    setupLink,
    data,
    port: Number(new URL(url).port),
    stranger: createClient(url),
    /** Makes an account, and returns its client. */
    async user(name: string, ...flags: string[]) {
      const { token, password } = await addUser(data, name, ...flags);
      return { ...createClient(url, token), name, password };
    },
  };
}

export type Server = Awaited<ReturnType<typeof startServer>>;
