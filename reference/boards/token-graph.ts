import * as anti from '../anti-sg.js';
import type { Game, Outcome } from '../game.js';
import * as normal from '../sprague-grundy.js';
import { type Move, type Position, tokenValues, vertexValues } from '../token-graph.js';
import type { Board } from './board.js';
import { intFrom, requireWords } from './words.js';
import { advice, misereRule, NORMAL_RULE, xorTable } from './xor-hint.js';

const MOST_VERTICES = 15;
const MOST_TOKENS = 10;
const EXAMPLE = '1-2 1-3 2-3 1 2';

interface Variant {
  readonly theory: {
    readonly rules: Game<Position, Move>;
    readonly winningMoves: (position: Position) => Move[];
  };
  readonly goal: string;
  readonly rule: string;
  /** Whether the rules speak of the vertices of value 0, so that the player must see them. */
  readonly marksZeros: boolean;
}

function readEdge(word: string): [number, number] {
  const [, tail, head] = /^(\d+)-(\d+)$/.exec(word) ?? [];
  if (tail === undefined) throw new RangeError(`an edge is two vertices with a dash between, such as 1-2, not ${word}`);
  const from = intFrom(tail, `the start of ${word}`, 1, MOST_VERTICES);
  const to = intFrom(head, `the end of ${word}`, 1, MOST_VERTICES);
  if (from >= to) throw new RangeError(`an edge must lead to a higher vertex, and ${word} does not`);
  return [from, to];
}

function readStart(words: readonly string[]): Position {
  const edges = words.filter((word) => word.includes('-')).map(readEdge);
  const tokens = words
    .filter((word) => !word.includes('-'))
    .map((word) => intFrom(word, "a token's vertex", 1, MOST_VERTICES));
  if (tokens.length === 0) throw new RangeError(`expected edges and then the tokens' vertices, such as ${EXAMPLE}`);
  if (tokens.length > MOST_TOKENS) throw new RangeError(`at most ${MOST_TOKENS} tokens fit, not ${tokens.length}`);
  return { n: Math.max(...new Set(edges.flat()), ...tokens), edges, tokens };
}

/** Two positions a move apart, so that one of them is won. Each vertex leads to the next and to one more. */
function startsFor(pick: (min: number, max: number) => number): Position[] {
  const n = 8;
  const edges: [number, number][] = [[n - 1, n]];
  for (let from = n - 2; from >= 1; from--)
    edges.unshift([from, from + 1], [from, pick(from + 2, Math.min(from + 4, n))]);
  const [first, second, third] = [pick(1, 2), pick(1, 3), pick(2, 4)];
  // Vertex n - 2 has the value 2, which keeps anti-SG from being over.
  return [third, third + 1].map((last) => ({ n, edges, tokens: [first, second, last, n - 2] }));
}

function successorsOf({ edges }: Position, vertex: number): number[] {
  return [...new Set(edges.filter(([from]) => from === vertex).map(([, to]) => to))].sort((a, b) => a - b);
}

function draw(position: Position, marksZeros: boolean): string {
  const lines = vertexValues(position).map((value, index) => {
    const vertex = index + 1;
    const mark = marksZeros ? (value === 0 ? '*' : ' ') : '';
    const tokens = 'o'.repeat(position.tokens.filter((at) => at === vertex).length).padEnd(position.tokens.length);
    const successors = successorsOf(position, vertex);
    const arrow = successors.length > 0 ? ` -> ${successors.join(' ')}` : '';
    return `vertex ${String(vertex).padStart(String(position.n).length)}${mark} [${tokens}]${arrow}`;
  });
  return lines.join('\n');
}

function readMove(position: Position, words: readonly string[]): Move {
  requireWords(words, 2, "a token's vertex and where it goes, such as 1 3");
  const from = intFrom(words[0], "the token's vertex", 1, position.n);
  const to = intFrom(words[1], 'the vertex that it goes to', 1, position.n);
  if (!position.tokens.includes(from)) throw new RangeError(`there is no token on vertex ${from}`);
  const successors = successorsOf(position, from);
  if (successors.length === 0) throw new RangeError(`no edge leaves vertex ${from}`);
  if (!successors.includes(to)) throw new RangeError(`vertex ${from} leads to ${successors.join(', ')}, not to ${to}`);
  return { from, to };
}

const describe = ({ from, to }: Move): string => `move a token from ${from} to ${to}`;

function graphBoard({ theory: { rules, winningMoves }, goal, rule, marksZeros }: Variant): Board<Position, Move> {
  const ending = (position: Position): Outcome | undefined =>
    rules.ending?.(position) ?? ([...rules.moves(position)].length === 0 ? 'loss' : undefined);

  /** The shortest step, of those that do not end the game if there are any. */
  function slowestMove(position: Position): Move {
    const cost = (move: Move): number => (ending(rules.play(position, move)) ? Infinity : move.to - move.from);
    return [...rules.moves(position)].reduce((best, move) => (cost(move) < cost(best) ? move : best));
  }

  return {
    help: `Move one token (o) along an edge. Tokens may share a vertex.
${goal}
Type the token's vertex and where it goes: "1 3" moves a token from 1 to 3.
To choose the start, list the edges and then the tokens' vertices, such as
${EXAMPLE}: at most ${MOST_VERTICES} vertices and ${MOST_TOKENS} tokens.
Each edge must lead to a higher vertex.`,
    start(words, pick) {
      if (words.length === 0)
        return startsFor(pick).reduce((one, other) => (winningMoves(one).length > 0 ? one : other));
      const position = readStart(words);
      if (ending(position)) throw new RangeError('with the tokens there, the game is over before the first move');
      return position;
    },
    draw: (position) => draw(position, marksZeros),
    ending,
    readMove,
    play: (position, move) => rules.play(position, move),
    describe: (_position, move) => describe(move),
    bestMove: (position) => winningMoves(position)[0] ?? slowestMove(position),
    hint(position) {
      const [move] = winningMoves(position);
      return [
        "A vertex's Grundy value is the least that none of its successors has.",
        `From vertex 1 on, the values are ${vertexValues(position).join(' ')}.`,
        ...xorTable(tokenValues(position), (token) => `token on ${String(position.tokens[token])}`),
        rule,
        advice(move && describe(move)),
      ].join('\n');
    },
  };
}

export const spragueGrundy = graphBoard({
  theory: normal,
  goal: 'A player who cannot move loses.',
  rule: NORMAL_RULE,
  marksZeros: false,
});

export const antiSg = graphBoard({
  theory: anti,
  goal: 'Whoever leaves every token on a vertex of Grundy value 0 (marked *) loses.',
  rule: misereRule('value'),
  marksZeros: true,
});
