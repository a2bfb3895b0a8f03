import { Progress } from '../report/progress.js';
import { type Style, styleOf } from '../report/style.js';

export const style: Style = styleOf(process.stdout);
export const progress = new Progress();

process.on('exit', () => {
  progress.clear();
});

/** Prints results. The lines must already be safe for a terminal. */
export function print(lines: readonly string[]): void {
  progress.clear();
  process.stdout.write(lines.map((line) => `${line}\n`).join(''));
}

/** Prints what is not a result. */
export function remark(line: string): void {
  progress.clear();
  process.stderr.write(`${line}\n`);
}
