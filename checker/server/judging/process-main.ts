/** The entry point of a judging process. It runs one task at a time for its parent, and exits when the parent does. */
import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { errorMessage, UsageError } from '../../base/errors.js';
import { Cache, cacheFolder } from '../../cache/cache.js';
import { dropAllLeases } from '../../cache/leases.js';
import { configPath } from '../../program/config.js';
import { Gate } from '../../sandbox/gate.js';
import type { ChildMessage, Task, ParentMessage } from './judge-process.js';
import { loadWithTimeLimit, executeRequest } from './execute.js';
import type { Progress } from './request.js';

const cache = new Cache();
let controller = new AbortController();
let gate: Gate | undefined;
let running = Promise.resolve();

function sendToParent(message: ChildMessage): void {
  if (process.connected) process.send?.(message, () => undefined);
}

async function runTask(task: Task): Promise<void> {
  controller = new AbortController();
  const { signal } = controller;
  gate = task.type === 'judge' ? new Gate(task.jobs, (event) => sendToParent({ type: 'gate', event })) : undefined;
  try {
    // The working directory is in the cache, which may have been deleted since the last task.
    mkdirSync(cache.scratch.path, { recursive: true, mode: 0o700 });
    process.chdir(cache.scratch.path);
    const onProgress = (progress: Progress): void => sendToParent({ type: 'progress', progress });
    const value = await (task.type === 'load'
      ? loadWithTimeLimit(task.path, { ...task.sandbox, signal })
      : executeRequest(task.request, task.location, { ...task.sandbox, signal, gate }, onProgress));
    sendToParent({ type: 'result', value });
  } catch (error) {
    sendToParent({ type: 'error', message: errorMessage(error), isUsageError: error instanceof UsageError });
  } finally {
    dropAllLeases();
  }
}

// Make these paths absolute before the working directory changes.
process.env.GRUNDY_CACHE = cacheFolder();
if (process.env.GRUNDY_CONFIG) process.env.GRUNDY_CONFIG = resolve(configPath());

process.on('message', (message: ParentMessage) => {
  if (message.type === 'abort') controller.abort();
  else if (message.type === 'gate') gate?.set(message.mode);
  else running = runTask(message);
});
process.on('disconnect', () => {
  controller.abort();
  void running.then(() => {
    cache.close();
    process.exit();
  });
});
