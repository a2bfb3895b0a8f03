import { family } from 'grundy/generators';
import { chomp } from 'grundy/reference';
import { MAX_CASES } from '../input.js';
import { casesOf, shapesByWinningMoves } from './_shapes.js';

export default {
  // A uniform shape is lost 1 time in 70, and seldom has more than three winning moves.
  'any-number-of-moves': family([MAX_CASES], (random, count) => {
    const lists = shapesByWinningMoves();
    const weighted = [...lists, ...lists.slice(0, 3), ...lists.slice(0, 2), ...lists.slice(0, 2)];
    return casesOf(Array.from({ length: count }, () => random.pick(random.pick(weighted))));
  }),
  small: family([3, 10, 30], (random, count) => {
    const all = [...chomp.shapes(4, 5)];
    const lost = all.filter((widths) => !chomp.wins(widths));
    return casesOf(Array.from({ length: count }, () => random.pick(random.chance(0.5) ? lost : all)));
  }),
};
