import { Random } from '../../dist/generators.js';
import { createFunctions, printCopy, printProgram } from '../support/random-class.js';
import { atMost, fileWith, grundy, inScratch, medians, report } from './measure.js';

/** Sources of about 70 lines. All have one function in common, a fifth have each of five others, and every tenth is a copy. */
function writeClass(students) {
  const random = new Random(students);
  const [common, ...popular] = createFunctions(random, 6);
  let functions;
  for (let student = 0; student < students; student++) {
    const isCopy = student % 10 === 9;
    if (!isCopy) functions = [common, random.pick(popular), ...createFunctions(random, 4)];
    fileWith(`class-${students}/${student}.cpp`, isCopy ? printCopy(random, functions, 2) : printProgram(functions));
  }
  return inScratch(`class-${students}`);
}

export async function similarGrowth() {
  const [small, large] = [500, 5000].map(writeClass).map((folder) => () => grundy(['similar', folder]));
  const times = await medians({ small, large }, 3);
  report('similar on 5,000 sources / on 500', [times.large, times.small, 'ms'], atMost(12));
}
