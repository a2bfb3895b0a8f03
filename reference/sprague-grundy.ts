/** Tokens on a directed acyclic graph: a move takes one token along an edge, and a player with no move loses. */
import type { Game } from './game.js';
import * as nim from './nim.js';
import {
  describeConclusion,
  type Move,
  findMovesToValues,
  filterMoves,
  type Position,
  tokenValues,
} from './token-graph.js';
import { formatXorEquation } from './xor-equation.js';

export { type Graph, type Move, type Position, vertexValues } from './token-graph.js';

export const rules: Game<Position, Move> = {
  moves: (position) => filterMoves(position, (from) => position.tokens.includes(from)),
  play: ({ n, edges, tokens }, { from, to }) => ({ n, edges, tokens: tokens.with(tokens.indexOf(from), to) }),
  key: ({ edges, tokens }) => `${edges.join()} ${nim.rules.key(tokens)}`,
};

/** The Sprague-Grundy theorem: each token is equivalent to a Nim pile of its Grundy value. O(n + m + k). */
export function wins(position: Position): boolean {
  return nim.wins(tokenValues(position));
}

/** The moves that make the XOR of the values 0. Unlike a pile, a value may also go up. O(n + m + k). */
export function winningMoves(position: Position): Move[] {
  return findMovesToValues(position, (values) => {
    const total = nim.sum(values);
    return values.map((value) => value ^ total);
  });
}

/** Why the position is won or lost, in one short line. */
export function explain(position: Position): string {
  const values = tokenValues(position);
  return `in Grundy values, ${formatXorEquation(values, nim.sum(values))}, so ${describeConclusion(winningMoves(position))}`;
}
