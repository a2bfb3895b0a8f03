/** The request can't be carried out as given: a missing file, a bad flag, an unreadable problem. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

/** The judge or the problem is at fault, never the contestant. It becomes the verdict JE. */
export class JudgeError extends Error {
  override readonly name = 'JudgeError';
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a failed system call, such as ENOENT. */
export function systemErrorCode(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error ? (error as NodeJS.ErrnoException).code : undefined;
}
