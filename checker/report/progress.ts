import { clip, oneLine } from './text.js';

const INITIAL_DELAY_MS = 150;
const REDRAW_MS = 80;
const BAR_WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

/** One line of progress on stderr. It appears only on a terminal, and only once work has taken a while. */
export class Progress {
  #state: readonly [label: string, done: number, total: number] | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isShown = false;

  show(label: string, done = 0, total = 0): void {
    if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
    this.#state = [label, done, total];
    this.#timer ??= setTimeout(
      () => {
        this.#draw();
      },
      this.#isShown ? REDRAW_MS : INITIAL_DELAY_MS,
    ).unref();
  }

  clear(): void {
    clearTimeout(this.#timer);
    if (this.#isShown) process.stderr.write(CLEAR_LINE);
    this.#timer = undefined;
    this.#isShown = false;
  }

  #draw(): void {
    const [label, done, total] = this.#state ?? ['', 0, 0];
    const filled = Math.round((BAR_WIDTH * Math.min(done, total)) / total);
    const bar = total > 0 ? `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${done}/${total} ` : '';
    process.stderr.write(CLEAR_LINE + clip(bar + oneLine(label), (process.stderr.columns || 80) - 1));
    this.#timer = undefined;
    this.#isShown = true;
  }
}
