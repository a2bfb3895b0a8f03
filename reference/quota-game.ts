/** Shared by the one-pile games in which each move sets a quota: the maximum that the next move may take. */
import type { Game } from './game.js';

export interface Position {
  readonly stones: bigint;
  /** The maximum that this move may take. It may exceed the pile. */
  readonly quota: bigint;
}

/** The number of stones taken. */
export type Move = bigint;

/** The first move may take any amount but not all. */
export function start(stones: bigint): Position {
  return { stones, quota: stones - 1n };
}

/** The largest move that both the quota and the pile allow. */
export function largestMove({ stones, quota }: Position): Move {
  return quota < stones ? quota : stones;
}

/** A move may take at most `factor` times what the one before it took. */
export function createQuotaRules(factor: bigint): Game<Position, Move> {
  return {
    *moves(position) {
      for (let take = 1n; take <= largestMove(position); take++) yield take;
    },
    play: ({ stones }, take) => ({ stones: stones - take, quota: factor * take }),
    key: (position) => `${position.stones},${largestMove(position)}`,
  };
}

/** Each of these takes O(log n) steps for a pile of n. */
export interface Theorem {
  /** The piles up to `max` that are lost at the start, in rising order. */
  readonly lostPiles: (max: bigint) => bigint[];
  /** The pile as a sum of lost piles, each the largest that fits, in falling order. */
  readonly terms: (stones: bigint) => bigint[];
  /** The player to move wins exactly when the quota allows the smallest term. */
  readonly wins: (position: Position) => boolean;
  /** In rising order, so the smallest term comes first. */
  readonly winningMoves: (position: Position) => Move[];
  /** Who wins and why, in one line. */
  readonly explain: (position: Position) => string;
  /** Why taking from 1 to all of the stones is illegal or loses. Undefined if it wins. */
  readonly faultIn: (position: Position, take: Move) => string | undefined;
}

export interface LostPiles {
  /** What they are called, such as "power of 2" and "powers of 2". */
  readonly singular: string;
  readonly plural: string;
  /** The lost pile after these two. The first two are 1 and 2. */
  readonly next: (previous: bigint, last: bigint) => bigint;
}

const MAX_TERMS_SHOWN = 6;

export function createTheorem(rules: Game<Position, Move>, { singular, plural, next }: LostPiles): Theorem {
  const known = [1n, 2n];
  let previous = 1n;
  let last = 2n;

  function lostPiles(max: bigint): bigint[] {
    while (last < max) {
      [previous, last] = [last, next(previous, last)];
      known.push(last);
    }
    return known.filter((pile) => pile <= max);
  }

  function terms(stones: bigint): bigint[] {
    const found: bigint[] = [];
    let rest = stones;
    for (const pile of lostPiles(stones).reverse()) {
      if (pile > rest) continue;
      found.push(pile);
      rest -= pile;
    }
    return found;
  }

  function smallestWin({ stones, quota }: Position): Move | undefined {
    const smallest = terms(stones).at(-1);
    return smallest !== undefined && smallest <= quota ? smallest : undefined;
  }

  // A winning move takes less than every term that it leaves, so it is a sum of the smallest terms.
  function winningMoves(position: Position): Move[] {
    const parts = terms(position.stones).reverse();
    let take = 0n;
    const tails = parts.map((term) => (take += term));
    return tails.filter((tail, index) => {
      const smallestLeft = parts[index + 1];
      return tail <= position.quota && (smallestLeft === undefined || smallestLeft > rules.play(position, tail).quota);
    });
  }

  function formatSum(stones: bigint): string {
    const parts = terms(stones);
    if (parts.length <= 1) return `${stones}`;
    const shown = parts.length > MAX_TERMS_SHOWN ? [parts[0], '...', ...parts.slice(-2)] : parts;
    return `${stones} = ${shown.join(' + ')}`;
  }

  function explain(position: Position): string {
    const { stones, quota } = position;
    const take = smallestWin(position);
    if (stones === 0n) return 'no stone is left, so there is no move';
    if (take === stones) return 'the whole pile may be taken, which wins';
    if (terms(stones).length === 1) return `${stones} is a ${singular} and can't be taken whole, so every move loses`;
    const sum = `${formatSum(stones)} in ${plural}`;
    if (take === undefined) return `${sum}, and the smallest term is above the limit of ${quota}, so every move loses`;
    return `${sum}, so taking the smallest term, ${take}, wins`;
  }

  function faultIn(position: Position, take: Move): string | undefined {
    if (take > position.quota) return `taking ${take} is not allowed: the limit is ${position.quota}`;
    const after = rules.play(position, take);
    const reply = smallestWin(after);
    if (reply === undefined) return undefined;
    return `taking ${take} leaves ${formatSum(after.stones)}; the opponent takes ${reply} and wins`;
  }

  const wins = (position: Position): boolean => smallestWin(position) !== undefined;
  return { lostPiles, terms, wins, winningMoves, explain, faultIn };
}
