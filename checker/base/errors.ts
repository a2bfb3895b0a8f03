/** The request can't be carried out as given: a missing file, a bad flag, an unreadable problem. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

/** The judge or the problem is at fault, never the contestant. It becomes the verdict JE. */
export class JudgeError extends Error {
  override readonly name = 'JudgeError';
}

/** A file can't be used as a program. `reason` says why, without the path or advice for the command line. */
export class SourceError extends UsageError {
  constructor(
    path: string | undefined,
    readonly reason: string,
    advice?: string,
  ) {
    super([path && `${path}:`, reason, advice].filter(Boolean).join(' '));
  }
}

/** A job was cancelled, or its workspace was closed. */
export class CancelledError extends JudgeError {
  constructor(message = 'the run was cancelled') {
    super(message);
  }
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a failed system call, such as ENOENT. */
export function systemErrorCode(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error ? (error as NodeJS.ErrnoException).code : undefined;
}

/** For a promise that is awaited later or not at all, so that its failure does not end the process meanwhile. */
export function markHandled<Value>(promise: Promise<Value>): Promise<Value> {
  promise.catch(() => undefined);
  return promise;
}
