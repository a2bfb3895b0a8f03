import { UsageError } from '../base/errors.js';
import { clip, indented, oneLine, printable } from '../report/text.js';
import type { ModuleThread } from '../tools/module-thread.js';
import type { Step, View } from '../tools/thread/board.js';
import type { Bundle } from '../tools/thread/modules.js';
import { print, style } from './output.js';

const COMMANDS = 'Type a move, or hint, undo, help or quit.';
const LONGEST_REFUSAL = 240;

function linesOf(text: string): string[] {
  return printable(text).trimEnd().split('\n');
}

function show({ picture }: View): void {
  print(['', ...indented(linesOf(picture)), '']);
}

/** A refusal quotes the player's words, which may be of any length. */
function inShort(refusal: string): string {
  return clip(oneLine(refusal), LONGEST_REFUSAL);
}

/** One game between the player and a board's best moves, told on stdout. */
export class Match {
  /** The positions in which the player has had the move, ending with the present one. */
  readonly #turns: View[] = [];
  #isOver = false;

  constructor(
    private readonly thread: ModuleThread,
    private readonly board: Bundle,
  ) {}

  async open(title: string, words: readonly string[], seed: number, isPlayerSecond: boolean): Promise<void> {
    const start = await this.thread.call(this.board, 'startingView', this.board, words, seed);
    if ('refusal' in start) throw new UsageError([inShort(start.refusal), '', ...(await this.#help())].join('\n'));
    print([title]);
    await this.#introduce(start);
    if (isPlayerSecond) await this.#reply(start);
    else this.#handOver(start);
  }

  /** Answers the player's lines until the game is over or they run out. */
  async playOut(lines: AsyncIterable<string>): Promise<void> {
    if (this.#isOver) return;
    for await (const line of lines) {
      await this.#hear(line);
      if (this.#isOver as boolean) return;
    }
  }

  async #hear(line: string): Promise<void> {
    const [words, view] = [line.match(/\S+/g) ?? [], this.#turns.at(-1) as View];
    const command = words.join(' ').toLowerCase();
    if (command === 'quit' || command === 'exit') this.#isOver = true;
    else if (command === 'undo') this.#undo();
    else if (command === 'hint') print(linesOf(await this.thread.call(this.board, 'hintAt', this.board, view.id)));
    else if (command === 'help') await this.#introduce(view);
    else if (command !== '') await this.#move(view, words);
  }

  async #introduce(view: View): Promise<void> {
    print([...(await this.#help()), COMMANDS]);
    show(view);
  }

  async #help(): Promise<string[]> {
    return linesOf(await this.thread.call(this.board, 'boardHelp', this.board));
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
    const step = await this.thread.call(this.board, 'typedStep', this.board, id, words);
    if ('refusal' in step) print([`${style.paint.red('Not a legal move:')} ${inShort(step.refusal)}`, COMMANDS]);
    else await this.#reply(this.#tell('You', step));
  }

  async #reply(view: View): Promise<void> {
    if (view.ending) this.#end(view.ending, 'I', 'You');
    else this.#handOver(this.#tell('I', await this.thread.call(this.board, 'bestStep', this.board, view.id)));
  }

  #handOver(view: View): void {
    if (view.ending) this.#end(view.ending, 'You', 'I');
    else this.#turns.push(view);
  }

  #tell(mover: string, { move, view }: Step): View {
    print([`${mover} ${oneLine(move)}.`]);
    show(view);
    return view;
  }

  #end(ending: NonNullable<View['ending']>, toMove: string, other: string): void {
    print([style.paint.bold(ending === 'draw' ? 'It is a draw.' : `${ending === 'win' ? toMove : other} win.`)]);
    this.#isOver = true;
  }
}
