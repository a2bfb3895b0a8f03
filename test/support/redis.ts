import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { execa } from 'execa';
import type { TestContext } from 'vitest';
import { folderWith } from './files.js';
import { skipBecause } from './grundy.js';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts a Redis on loopback that keeps nothing on disk, and ends with the test. */
export async function startRedis(context: TestContext) {
  if ((await execa({ reject: false })`redis-server --version`).failed)
    skipBecause(context, 'redis-server is not installed');
  const port = await freePort();
  const cwd = folderWith();
  let child: ReturnType<typeof execa>;
  function start() {
    child = execa('redis-server', ['--bind', '127.0.0.1', '--port', String(port), '--save', ''], {
      cwd,
      reject: false,
    });
    return new Promise<void>((resolve, reject) => {
      child.stdout!.on('data', (chunk) => String(chunk).includes('Ready to accept') && resolve());
      child.then(({ stdout }) => reject(new Error(`Redis ended: ${stdout}`)));
    });
  }
  async function kill() {
    child.kill('SIGKILL');
    await child;
  }
  context.onTestFinished(kill);
  await start();
  return { url: `redis://127.0.0.1:${port}`, port, start, kill };
}
