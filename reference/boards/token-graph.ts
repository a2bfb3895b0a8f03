import * as anti from '../anti-sg.js';
import type { Game, Outcome } from '../game.js';
import * as normal from '../sprague-grundy.js';
import { type Move, type Position, tokenValues, vertexValues } from '../token-graph.js';
import type { Board } from './board.js';
import { parseInteger, requireWordCount } from './parse-input.js';
import { formatAdvice, formatMisereRule, NORMAL_RULE, formatXorTable } from './xor-hint.js';

const MAX_VERTICES = 15;
const MAX_TOKENS = 10;
const EXAMPLE = '1-2 1-3 2-3 1 2';

interface Variant {
  readonly theory: {
    readonly rules: Game<Position, Move>;
    readonly winningMoves: (position: Position) => Move[];
  };
  readonly goal: string;
  readonly rule: string;
  /** Whether to mark the vertices of Grundy value 0, which the player must see if the rules refer to them. */
  readonly marksZeros: boolean;
}

function readEdge(word: string): [number, number] {
  const [, tail, head] = /^(\d+)-(\d+)$/.exec(word) ?? [];
  if (tail === undefined) throw new RangeError(`an edge is two vertices with a dash between, such as 1-2, not ${word}`);
  const from = parseInteger(tail, `the start of ${word}`, 1, MAX_VERTICES);
  const to = parseInteger(head, `the end of ${word}`, 1, MAX_VERTICES);
  if (from >= to) throw new RangeError(`an edge must lead to a higher vertex, and ${word} does not`);
  return [from, to];
}

function readStart(words: readonly string[]): Position {
  const edges = words.filter((word) => word.includes('-')).map(readEdge);
  const tokens = words
    .filter((word) => !word.includes('-'))
    .map((word) => parseInteger(word, "a token's vertex", 1, MAX_VERTICES));
  if (tokens.length === 0) throw new RangeError(`expected edges and then the tokens' vertices, such as ${EXAMPLE}`);
  if (tokens.length > MAX_TOKENS) throw new RangeError(`at most ${MAX_TOKENS} tokens fit, not ${tokens.length}`);
  return { n: Math.max(...new Set(edges.flat()), ...tokens), edges, tokens };
}

/** Two positions a move apart, so at least one is won. Each vertex has edges to the next and to one later vertex. */
function pickStarts(pick: (min: number, max: number) => number): Position[] {
  const n = 8;
  const edges: [number, number][] = [[n - 1, n]];
  for (let from = n - 2; from >= 1; from--)
    edges.unshift([from, from + 1], [from, pick(from + 2, Math.min(from + 4, n))]);
  const first = pick(1, 2);
  const second = pick(1, 3);
  const third = pick(2, 4);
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
  requireWordCount(words, 2, "a token's vertex and where it goes, such as 1 3");
  const from = parseInteger(words[0], "the token's vertex", 1, position.n);
  const to = parseInteger(words[1], 'the vertex that it goes to', 1, position.n);
  if (!position.tokens.includes(from)) throw new RangeError(`there is no token on vertex ${from}`);
  const successors = successorsOf(position, from);
  if (successors.length === 0) throw new RangeError(`no edge leaves vertex ${from}`);
  if (!successors.includes(to)) throw new RangeError(`vertex ${from} leads to ${successors.join(', ')}, not to ${to}`);
  return { from, to };
}

const describe = ({ from, to }: Move): string => `move a token from ${from} to ${to}`;

function createGraphBoard({ theory: { rules, winningMoves }, goal, rule, marksZeros }: Variant): Board<Position, Move> {
  const ending = (position: Position): Outcome | undefined =>
    rules.ending?.(position) ?? ([...rules.moves(position)].length === 0 ? 'loss' : undefined);

  /** The move along the shortest edge, preferring those that do not end the game. */
  function slowestMove(position: Position): Move {
    const cost = (move: Move): number => (ending(rules.play(position, move)) ? Infinity : move.to - move.from);
    return [...rules.moves(position)].reduce((best, move) => (cost(move) < cost(best) ? move : best));
  }

  return {
    help: `Move one token (o) along an edge. Tokens may share a vertex.
${goal}
Type the token's vertex and where it goes: "1 3" moves a token from 1 to 3.
To choose the start, list the edges and then the tokens' vertices, such as
${EXAMPLE}: at most ${MAX_VERTICES} vertices and ${MAX_TOKENS} tokens.
Each edge must lead to a higher vertex.`,
    start(words, pick) {
      if (words.length === 0)
        return pickStarts(pick).reduce((one, other) => (winningMoves(one).length > 0 ? one : other));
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
        ...formatXorTable(tokenValues(position), (token) => `token on ${String(position.tokens[token])}`),
        rule,
        formatAdvice(move && describe(move)),
      ].join('\n');
    },
  };
}

export const spragueGrundy = createGraphBoard({
  theory: normal,
  goal: 'A player who cannot move loses.',
  rule: NORMAL_RULE,
  marksZeros: false,
});

export const antiSg = createGraphBoard({
  theory: anti,
  goal: 'Whoever leaves every token on a vertex of Grundy value 0 (marked *) loses.',
  rule: formatMisereRule('value'),
  marksZeros: true,
});
