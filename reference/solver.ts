import type { Game, Outcome } from './game.js';

type Key = ReturnType<Game<unknown, unknown>['key']>;

/**
 * A coroutine that computes one position's value. It yields each position that it depends on, and is resumed with its
 * value.
 */
type Evaluation<Position, Value> = Generator<Position, Value, Value>;

/** The minimum excludant: the smallest non-negative integer that is not among the values. */
export function mex(values: Iterable<number>): number {
  const taken = new Set(values);
  let min = 0;
  while (taken.has(min)) min++;
  return min;
}

/**
 * Exhaustive memoized search that uses only a game's rules. Its cost is linear in the positions and moves that it
 * reaches. It keeps an explicit stack, so a game may be of any length.
 */
export class Solver<Position, Move> {
  readonly #outcomes = new Map<Key, Outcome>();
  readonly #grundyValues = new Map<Key, number>();

  /** A player with no move loses under `normal` play and wins under `misere` play. */
  constructor(
    private readonly game: Game<Position, Move>,
    private readonly convention: 'normal' | 'misere' = 'normal',
  ) {}

  outcome(position: Position): Outcome {
    return this.#search(position, this.#outcomes, (next) => this.#outcomeOf(next));
  }

  /** Every move that leaves the opponent lost, in the order of the rules. */
  winningMoves(position: Position): Move[] {
    return this.#movesFrom(position).filter((move) => this.outcome(this.game.play(position, move)) === 'loss');
  }

  /** The mex of the values one move away. Under misere play a position with no move has the value 1. */
  grundy(position: Position): number {
    return this.#search(position, this.#grundyValues, (next) => this.#grundyOf(next));
  }

  #movesFrom(position: Position): Move[] {
    return this.game.ending?.(position) ? [] : [...this.game.moves(position)];
  }

  *#outcomeOf(position: Position): Evaluation<Position, Outcome> {
    const ending = this.game.ending?.(position);
    if (ending) return ending;
    let best: Outcome | undefined;
    for (const move of this.game.moves(position)) {
      const opponent = yield this.game.play(position, move);
      if (opponent === 'loss') return 'win';
      if (best !== 'draw') best = opponent === 'draw' ? 'draw' : 'loss';
    }
    return best ?? (this.convention === 'misere' ? 'win' : 'loss');
  }

  *#grundyOf(position: Position): Evaluation<Position, number> {
    const values: number[] = [];
    for (const move of this.#movesFrom(position)) values.push(yield this.game.play(position, move));
    if (values.length > 0) return mex(values);
    const outcome = this.outcome(position);
    if (outcome === 'draw') throw new RangeError('a game that can be drawn has no Grundy values');
    return outcome === 'win' ? 1 : 0;
  }

  #search<Value>(
    start: Position,
    known: Map<Key, Value>,
    evaluate: (position: Position) => Evaluation<Position, Value>,
  ): Value {
    const stack: { key: Key; evaluation: Evaluation<Position, Value> }[] = [];
    const unfinished = new Set<Key>();
    const visit = (position: Position): Value | undefined => {
      const key = this.game.key(position);
      if (known.has(key)) return known.get(key);
      if (unfinished.has(key))
        throw new RangeError(`the position ${key} can come round again, so the game may never end`);
      unfinished.add(key);
      stack.push({ key, evaluation: evaluate(position) });
      return undefined;
    };
    let value = visit(start);
    for (let top; (top = stack.at(-1));) {
      const step = top.evaluation.next(value as Value);
      if (!step.done) {
        value = visit(step.value);
        continue;
      }
      known.set(top.key, (value = step.value));
      unfinished.delete(top.key);
      stack.pop();
    }
    return value as Value;
  }
}
