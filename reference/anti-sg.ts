/**
 * Anti-SG: tokens move on a directed acyclic graph until all are on vertices of Grundy value 0, and the player who made
 * the last move loses. It differs from misere play, which continues while any token can move.
 */
import type { Game } from './game.js';
import * as misereNim from './misere-nim.js';
import { describeMisereFacts, losingReplacements } from './misere-rule.js';
import * as spragueGrundy from './sprague-grundy.js';
import { describeConclusion, type Move, findMovesToValues, type Position, tokenValues } from './token-graph.js';

export type { Move, Position } from './token-graph.js';

const isOver = (position: Position): boolean => tokenValues(position).every((value) => value === 0);

export const rules: Game<Position, Move> = {
  ...spragueGrundy.rules,
  ending: (position) => (isOver(position) ? 'win' : undefined),
};

/** The SJ theorem: the result is that of misere Nim on the tokens' Grundy values. O(n + m + k). */
export function wins(position: Position): boolean {
  return misereNim.wins(tokenValues(position));
}

/** The moves that leave XOR 0, or an odd number of ones if no other value is above 1. O(n + m + k). */
export function winningMoves(position: Position): Move[] {
  return isOver(position) ? [] : findMovesToValues(position, losingReplacements);
}

/** Why the position is won or lost, in one short line. */
export function explain(position: Position): string {
  if (isOver(position)) return 'every token has Grundy value 0, so the game is over and the player to move has won';
  return `${describeMisereFacts(tokenValues(position), "token's Grundy value")}, so ${describeConclusion(winningMoves(position))}`;
}
