import type { Style } from './style.js';
import { indent, oneLine } from './text.js';

const MAX_SHOWN = 5;

/** What got worse, by submission. */
export function regressionLines(regressions: ReadonlyMap<string, readonly string[]>, { paint }: Style): string[] {
  const lines = [...regressions].flatMap(([submission, messages]) =>
    [
      ...messages.slice(0, MAX_SHOWN),
      ...(messages.length > MAX_SHOWN ? [`and ${messages.length - MAX_SHOWN} more`] : []),
    ].map((message) => oneLine(`${submission}: ${message}`)),
  );
  return lines.length > 0
    ? [paint.red('Worse than the baseline:'), ...indent(lines)]
    : [paint.green('Nothing is worse than the baseline.')];
}
