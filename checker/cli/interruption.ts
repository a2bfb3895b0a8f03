import { once } from 'node:events';
import { constants } from 'node:os';

const controller = new AbortController();

// Only once, so a second Ctrl-C ends the process even if cleaning up hangs.
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.once(name, () => {
    controller.abort(128 + constants.signals[name]);
  });
}

/** Aborted by Ctrl-C and the like. Its reason is the exit status that a shell expects then. */
export const interruption: AbortSignal = controller.signal;

export async function untilInterrupted(): Promise<void> {
  if (!interruption.aborted) await once(interruption, 'abort');
}
