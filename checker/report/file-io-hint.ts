import { MAX } from '../base/limits.js';
import { readHead } from '../base/content.js';
import type { Result } from '../judge/result.js';
import { tryStat } from '../base/paths.js';

/**
 * Suggests --file-io for a solution that uses named files: without them it prints nothing, and the verdict does not say
 * why.
 */
export function fileIoHint({ submission, tests: [first] }: Result): string | undefined {
  const length = first && first.verdict !== 'AC' && first.got === '' ? tryStat(submission)?.size : undefined;
  if (length === undefined) return undefined;
  const source = readHead({ path: submission, length }, MAX.sourceBytes).toString();
  const [, name] = /["'](\w[\w-]{0,50})\.in["']/.exec(source) ?? [];
  return name && `It names ${name}.in. If it reads and writes files, add --file-io ${name}.`;
}
