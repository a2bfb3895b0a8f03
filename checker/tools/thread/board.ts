/** The operations of `play` on a problem's board. These run in its thread, where the positions stay. */
import { Random } from '../../../generators/base/random.js';
import type { Board } from '../../../reference/boards/board.js';
import { type Bundle, loadExports } from './modules.js';

type AnyBoard = Board<unknown, unknown>;

const METHODS = ['start', 'draw', 'ending', 'readMove', 'play', 'describe', 'bestMove', 'hint'] as const;

/** A position as the player sees it. */
export interface View {
  /** Identifies the position in later calls. */
  readonly id: number;
  readonly picture: string;
  readonly ending: ReturnType<AnyBoard['ending']>;
}

export interface Step {
  /** Such as "take 3 from pile 2". */
  readonly move: string;
  readonly view: View;
}

/** The board's reason for rejecting what the player typed. */
export interface InvalidInput {
  readonly invalid: string;
}

const positions: unknown[] = [];

async function loadBoard(module: Bundle): Promise<AnyBoard> {
  const board = (await loadExports(module)).default as Partial<AnyBoard> | undefined;
  const missing = typeof board?.help === 'string' ? METHODS.find((name) => typeof board[name] !== 'function') : 'help';
  if (missing) throw new Error(`its default export must be a Board, and has no ${missing}`);
  return board as AnyBoard;
}

function createView(board: AnyBoard, position: unknown): View {
  return { id: positions.push(position) - 1, picture: board.draw(position), ending: board.ending(position) };
}

function createStep(board: AnyBoard, position: unknown, move: unknown): Step {
  return { move: board.describe(position, move), view: createView(board, board.play(position, move)) };
}

function catchInvalidInput<Value>(read: () => unknown, use: (value: unknown) => Value): Value | InvalidInput {
  let value: unknown;
  try {
    value = read();
  } catch (error) {
    if (error instanceof RangeError) return { invalid: error.message };
    throw error;
  }
  return use(value);
}

export async function getBoardHelp(module: Bundle): Promise<string> {
  return (await loadBoard(module)).help;
}

export async function startGame(module: Bundle, words: readonly string[], seed: number): Promise<View | InvalidInput> {
  const board = await loadBoard(module);
  const random = new Random(seed);
  return catchInvalidInput(
    () => board.start(words, (min, max) => random.int(min, max)),
    (position) => createView(board, position),
  );
}

export async function playTypedMove(
  module: Bundle,
  id: number,
  words: readonly string[],
): Promise<Step | InvalidInput> {
  const board = await loadBoard(module);
  return catchInvalidInput(
    () => board.readMove(positions[id], words),
    (move) => createStep(board, positions[id], move),
  );
}

export async function playBestMove(module: Bundle, id: number): Promise<Step> {
  const board = await loadBoard(module);
  return createStep(board, positions[id], board.bestMove(positions[id]));
}

export async function getHint(module: Bundle, id: number): Promise<string> {
  return (await loadBoard(module)).hint(positions[id]);
}
