/** The thread that a problem's TypeScript runs in. */
import { Console } from 'node:console';
import { fileURLToPath } from 'node:url';
import { parentPort } from 'node:worker_threads';
import { errorMessage } from '../../base/errors.js';
import { installPath } from '../../base/install.js';
import { isWithin, tryRealPath } from '../../base/paths.js';
import type { Call, Greeting, Reply } from './messages.js';
import { operations } from './operations.js';

process.setSourceMapsEnabled(true);
Error.stackTraceLimit = 50;
// Stdout carries results, so a setter's debugging goes to stderr.
globalThis.console = new Console(process.stderr);

/** The innermost file and line in a stack that belong to the problem. */
function findSourceLine(error: unknown): string | undefined {
  const frames = (error instanceof Error ? (error.stack ?? '') : '').matchAll(
    /^ +at (?:.*? \()?((?:file:\/\/)?\/.*):(\d+):\d+\)?$/gm,
  );
  return Array.from(
    frames,
    ([, file = '', line = '']) => `${file.startsWith('/') ? file : fileURLToPath(file)}:${line}`,
  ).find((place) => !isWithin(installPath('dist'), place));
}

async function handleCall([operation, ...parameters]: Call): Promise<void> {
  let reply: Reply;
  try {
    reply = { value: await (operations[operation] as (...parameters: unknown[]) => unknown)(...parameters) };
  } catch (error) {
    reply = {
      fault: errorMessage(error),
      place: findSourceLine(error) ?? findSourceLine(error instanceof Error && error.cause),
    };
  }
  parentPort?.postMessage(reply);
}

parentPort?.postMessage({ procFolder: tryRealPath('/proc/thread-self') } satisfies Greeting);

let previous = Promise.resolve();
parentPort?.on('message', (calls: Call[]) => {
  for (const call of calls) previous = previous.then(() => handleCall(call));
});
