import { Random } from 'grundy/generators';
import { Solver } from 'grundy/reference';
import { expect } from 'vitest';

/** Plays the board against itself from starts that it picks: each is won, and no move throws a win away. */
export function expectPerfectPlay(board, rules) {
  const [solver, random] = [new Solver(rules), new Random('starts')];
  for (let game = 0; game < 30; game++) {
    let position = board.start([], (min, max) => random.int(min, max));
    let outcome = 'win';
    for (; board.ending(position) === undefined; outcome = outcome === 'win' ? 'loss' : 'win') {
      expect(solver.outcome(position)).toBe(outcome);
      expect(board.hint(position)).toContain(outcome === 'win' ? 'You can win' : 'You lose');
      const move = board.bestMove(position);
      expect([...rules.moves(position)]).toContainEqual(move);
      position = board.play(position, move);
    }
    expect(board.ending(position)).toBe(outcome);
  }
}
