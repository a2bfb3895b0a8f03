import { UsageError } from '../base/errors.js';
import { clip, indent, oneLine, printable } from '../report/text.js';
import type { ModuleThread } from '../tools/module-thread.js';
import type { Step, View } from '../tools/thread/board.js';
import type { Bundle } from '../tools/thread/modules.js';
import { print, style } from './output.js';

const COMMANDS = 'Type a move, or hint, undo, help or quit.';
const MAX_REASON_LENGTH = 240;

function splitLines(text: string): string[] {
  return printable(text).trimEnd().split('\n');
}

function show({ picture }: View): void {
  print(['', ...indent(splitLines(picture)), '']);
}

/** A reason quotes what the player typed, which may be of any length. */
function shorten(reason: string): string {
  return clip(oneLine(reason), MAX_REASON_LENGTH);
}

/** One game between the player and a board's best moves, printed to stdout. */
export class Match {
  /** The positions in which the player has had the move, ending with the present one. */
  readonly #turns: View[] = [];
  #isOver = false;

  constructor(
    private readonly thread: ModuleThread,
    private readonly board: Bundle,
  ) {}

  async open(title: string, words: readonly string[], seed: number, isPlayerSecond: boolean): Promise<void> {
    const start = await this.thread.call(this.board, 'startGame', this.board, words, seed);
    if ('invalid' in start) throw new UsageError([shorten(start.invalid), '', ...(await this.#help())].join('\n'));
    print([title]);
    await this.#introduce(start);
    if (isPlayerSecond) await this.#reply(start);
    else this.#giveTurnToPlayer(start);
  }

  /** Answers the player's lines until the game is over or they run out. */
  async playOut(lines: AsyncIterable<string>): Promise<void> {
    if (this.#isOver) return;
    for await (const line of lines) {
      await this.#handleLine(line);
      if (this.#isOver as boolean) return;
    }
  }

  async #handleLine(line: string): Promise<void> {
    const words = line.match(/\S+/g) ?? [];
    const view = this.#turns.at(-1) as View;
    const command = words.join(' ').toLowerCase();
    if (command === 'quit' || command === 'exit') this.#isOver = true;
    else if (command === 'undo') this.#undo();
    else if (command === 'hint') print(splitLines(await this.thread.call(this.board, 'getHint', this.board, view.id)));
    else if (command === 'help') await this.#introduce(view);
    else if (command !== '') await this.#move(view, words);
  }

  async #introduce(view: View): Promise<void> {
    print([...(await this.#help()), COMMANDS]);
    show(view);
  }

  async #help(): Promise<string[]> {
    return splitLines(await this.thread.call(this.board, 'getBoardHelp', this.board));
  }

  #undo(): void {
    const earlier = this.#turns.at(-2);
    if (!earlier) {
      print(['You have no move to take back.']);
      return;
    }
    this.#turns.pop();
    print(['Your last move and my reply are taken back.']);
    show(earlier);
  }

  async #move({ id }: View, words: readonly string[]): Promise<void> {
    const step = await this.thread.call(this.board, 'playTypedMove', this.board, id, words);
    if ('invalid' in step) print([`${style.paint.red('Not a legal move:')} ${shorten(step.invalid)}`, COMMANDS]);
    else await this.#reply(this.#printMove('You', step));
  }

  async #reply(view: View): Promise<void> {
    if (view.ending) this.#end(view.ending, 'I', 'You');
    else
      this.#giveTurnToPlayer(
        this.#printMove('I', await this.thread.call(this.board, 'playBestMove', this.board, view.id)),
      );
  }

  #giveTurnToPlayer(view: View): void {
    if (view.ending) this.#end(view.ending, 'You', 'I');
    else this.#turns.push(view);
  }

  #printMove(mover: string, { move, view }: Step): View {
    print([`${mover} ${oneLine(move)}.`]);
    show(view);
    return view;
  }

  #end(ending: NonNullable<View['ending']>, toMove: string, other: string): void {
    print([style.paint.bold(ending === 'draw' ? 'It is a draw.' : `${ending === 'win' ? toMove : other} win.`)]);
    this.#isOver = true;
  }
}
