/** The child's side of a `JudgeProcess`. */
import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { errorMessage, UsageError } from '../../base/errors.js';
import { Cache, cacheFolder } from '../../cache/cache.js';
import { dropAllLeases } from '../../cache/leases.js';
import { configPath } from '../../program/config.js';
import { Gate } from '../../sandbox/gate.js';
import type { ChildMessage, ParentMessage, TaskTable } from './judge-process.js';

const cache = new Cache();
let controller = new AbortController();
let gate: Gate | undefined;
let running = Promise.resolve();

function sendToParent(message: ChildMessage): void {
  if (process.connected) process.send?.(message, () => undefined);
}

async function runTask(tasks: TaskTable, task: Extract<ParentMessage, { type: 'task' }>): Promise<void> {
  controller = new AbortController();
  const { signal } = controller;
  gate = task.jobs === undefined ? undefined : new Gate(task.jobs, (event) => sendToParent({ type: 'gate', event }));
  try {
    // The working directory is in the cache, which may have been deleted since the last task.
    mkdirSync(cache.scratch.path, { recursive: true, mode: 0o700 });
    process.chdir(cache.scratch.path);
    const onProgress = (progress: unknown): void => sendToParent({ type: 'progress', progress });
    const value = await tasks[task.name]?.(task.input as never, { ...task.sandbox, signal, gate, onProgress });
    sendToParent({ type: 'result', value });
  } catch (error) {
    sendToParent({ type: 'error', message: errorMessage(error), isUsageError: error instanceof UsageError });
  } finally {
    dropAllLeases();
  }
}

/** Runs one task at a time for the parent process, and exits when the parent does. */
export function serveTasks(tasks: TaskTable): void {
  // Make these paths absolute before the working directory changes.
  process.env.GRUNDY_CACHE = cacheFolder();
  if (process.env.GRUNDY_CONFIG) process.env.GRUNDY_CONFIG = resolve(configPath());

  process.on('message', (message: ParentMessage) => {
    if (message.type === 'abort') controller.abort();
    else if (message.type === 'gate') gate?.set(message.mode);
    else running = runTask(tasks, message);
  });
  process.on('disconnect', () => {
    controller.abort();
    void running.then(() => {
      cache.close();
      process.exit();
    });
  });
}
