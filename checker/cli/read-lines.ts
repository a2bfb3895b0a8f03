import { clip, oneLine } from '../report/text.js';
import { interruption } from './interruption.js';
import { print, style } from './output.js';

const PROMPT = '> ';

/** The lines of stdin, each prompted for, until its end or an interruption. Piped lines are shown as if typed. */
export async function* readLines(): AsyncGenerator<string, void> {
  const { createInterface } = await import('node:readline');
  const { stdin: input, stdout: output } = process;
  const terminal = input.isTTY && output.isTTY;
  const reader = createInterface({ input, ...(terminal && { output, prompt: PROMPT }), signal: interruption });
  let isOpen = true;
  const prompt = (): void => {
    if (terminal && isOpen) reader.prompt();
  };
  reader.on('close', () => (isOpen = false));
  // While a line is being edited, Ctrl-C is a key and not a signal.
  reader.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  let isOutputOpen = true as boolean;
  output.once('error', () => (isOutputOpen = false));
  try {
    prompt();
    for await (const line of reader) {
      if (!isOutputOpen) return;
      if (!terminal && line.trim() !== '') print([clip(PROMPT + oneLine(line.trim()), style.width)]);
      yield line;
      prompt();
    }
    if (terminal) print(['']);
  } finally {
    reader.close();
    input.destroy();
  }
}
