import { boards, dynamicSubtraction, fibonacciNim, Solver } from 'grundy/reference';
import { describe, expect, test } from 'vitest';

const lowest = (min) => min;

describe.for([
  ['dynamic subtraction', boards.dynamicSubtraction, dynamicSubtraction.rules],
  ['Fibonacci Nim', boards.fibonacciNim, fibonacciNim.rules],
] as const)('%s', ([, board, rules]) => {
  const solver = new Solver(rules);

  test('the best move is legal, and never loses a won position', () => {
    for (let stones = 1n; stones <= 40n; stones++)
      for (let quota = 1n; quota <= stones + 1n; quota++) {
        const position = { stones, quota };
        const winning = solver.winningMoves(position);
        expect(winning.length > 0 ? winning : [...rules.moves(position)]).toContain(board.bestMove(position));
      }
  });

  test('every start that it picks is won', () => {
    for (let offset = 0; offset <= 30; offset++)
      expect(solver.outcome(board.start([], (min, max) => Math.min(min + offset, max)))).toBe('win');
  });

  test('the game ends when the last stone is taken', () => {
    const position = board.start(['3', '3'], lowest);
    expect([board.ending(position), board.ending(board.play(position, 3n))]).toEqual([undefined, 'loss']);
  });

  test.for([
    ['10', 'from 1 to 9, not 10'],
    ['0', 'from 1 to 9, not 0'],
    ['two', 'from 1 to 9, not two'],
    ['1 2', 'expected the number of stones'],
  ])('the first move %s from 10 stones is refused', ([move, reason]) => {
    expect(() => board.readMove(board.start(['10'], lowest), move.split(' '))).toThrow(reason);
  });

  test.for([
    ['1', 'the pile must be'],
    ['1000000000000000001', 'the pile must be'],
    ['5 6', 'the limit must be'],
    ['5 1 1', 'expected a pile'],
  ])('the start %s is refused', ([words, reason]) => {
    expect(() => board.start(words.split(' '), lowest)).toThrow(reason);
  });

  test('its texts fit 80 columns on the largest board', () => {
    const position = board.start(['1000000000000000000'], lowest);
    const lines = [board.help, board.draw(position), board.hint(position)].join('\n').split('\n');
    expect(lines.filter((line) => line.length > 80)).toEqual([]);
  });
});

test('the board shows the stones and the limit, and the hint shows the terms', () => {
  const board = boards.fibonacciNim;
  const position = board.play(board.start(['14'], lowest), 2n);
  expect(board.draw(position)).toBe('12  ooooo ooooo oo\nThis move may take at most 4.');
  expect(board.hint(position)).toMatch(/^You can win: 12 = 8 \+ 3 \+ 1 .*smallest term,\s1,\swins\.$/s);
  expect(board.hint(board.start(['13'], lowest))).toMatch(/^You lose.*13 is a Fibonacci number/);
});
