/** What `play` asks of a problem's board. These run in its thread, where the positions stay. */
import { Random } from '../../../generators/base/random.js';
import type { Board } from '../../../reference/boards/board.js';
import { type Bundle, exportsOf } from './modules.js';

type AnyBoard = Board<unknown, unknown>;

const METHODS = ['start', 'draw', 'ending', 'readMove', 'play', 'describe', 'bestMove', 'hint'] as const;

/** A position as the player sees it. */
export interface View {
  /** What the position is asked about by. */
  readonly id: number;
  readonly picture: string;
  readonly ending: ReturnType<AnyBoard['ending']>;
}

export interface Step {
  /** Such as "take 3 from pile 2". */
  readonly move: string;
  readonly view: View;
}

/** Why the board did not take the player's words. */
export interface Refusal {
  readonly refusal: string;
}

const positions: unknown[] = [];

async function boardIn(module: Bundle): Promise<AnyBoard> {
  const board = (await exportsOf(module)).default as Partial<AnyBoard> | undefined;
  const lack = typeof board?.help === 'string' ? METHODS.find((name) => typeof board[name] !== 'function') : 'help';
  if (lack) throw new Error(`its default export must be a Board, and has no ${lack}`);
  return board as AnyBoard;
}

function viewOf(board: AnyBoard, position: unknown): View {
  return { id: positions.push(position) - 1, picture: board.draw(position), ending: board.ending(position) };
}

function stepOf(board: AnyBoard, position: unknown, move: unknown): Step {
  return { move: board.describe(position, move), view: viewOf(board, board.play(position, move)) };
}

function unlessRefused<Value>(read: () => unknown, use: (value: unknown) => Value): Value | Refusal {
  let value: unknown;
  try {
    value = read();
  } catch (error) {
    if (error instanceof RangeError) return { refusal: error.message };
    throw error;
  }
  return use(value);
}

export async function boardHelp(module: Bundle): Promise<string> {
  return (await boardIn(module)).help;
}

export async function startingView(module: Bundle, words: readonly string[], seed: number): Promise<View | Refusal> {
  const [board, random] = [await boardIn(module), new Random(seed)];
  return unlessRefused(
    () => board.start(words, (min, max) => random.int(min, max)),
    (position) => viewOf(board, position),
  );
}

export async function typedStep(module: Bundle, id: number, words: readonly string[]): Promise<Step | Refusal> {
  const board = await boardIn(module);
  return unlessRefused(
    () => board.readMove(positions[id], words),
    (move) => stepOf(board, positions[id], move),
  );
}

export async function bestStep(module: Bundle, id: number): Promise<Step> {
  const board = await boardIn(module);
  return stepOf(board, positions[id], board.bestMove(positions[id]));
}

export async function hintAt(module: Bundle, id: number): Promise<string> {
  return (await boardIn(module)).hint(positions[id]);
}
