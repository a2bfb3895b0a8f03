// How often the shrinker reaches the smallest failing input, by enumeration of the small ones.
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { fileWith, grundy, inProject, inScratch } from './measure.js';

const MOST_DRAWS = 20_000;
const MOST_JUDGED = 500;
const STARTS = 10;

/** Imports TypeScript modules as one bundle, so that they share one copy of the library. */
async function imported(name, lines) {
  const outfile = inScratch(`${name}.mjs`);
  const alias = Object.fromEntries(['generators', 'reference'].map((part) => [`grundy/${part}`, `./${part}/index.ts`]));
  const stdin = {
    contents: [...lines, "export * from './test/support/enumeration.ts'"].join('\n'),
    resolveDir: inProject(''),
  };
  await build({ stdin, alias, absWorkingDir: inProject(''), outfile, bundle: true, format: 'esm' });
  return import(outfile);
}

/** Returns a function that lists the enumerated inputs smaller than a text, and says whether enumeration reaches it. */
function enumerationOf({ traceOf, smallInputs, compareChoices }, format) {
  const byLength = [];
  return (text) => {
    const { choices } = traceOf(format, text);
    const length = Math.min(choices.length, 64);
    const inputs = (byLength[length] ??= smallInputs(format, length, MOST_DRAWS));
    const orders = inputs.map((input) => ({ text: input.text, order: compareChoices(input.choices, choices) }));
    const smaller = orders.filter(({ order }) => order < 0).map((input) => input.text);
    return { smaller, isReached: orders.some(({ order }) => order === 0) };
  };
}

function tally(what, outcomes) {
  const count = (wanted) => outcomes.filter((outcome) => outcome === wanted).length;
  const known = count('smallest') + count('beaten');
  console.log(
    `      ${what}: ${count('smallest')} of ${known} are the smallest; ${count('unknown')} more are beyond enumeration`,
  );
}

const outcomeOf = (isBeaten, isReached) => (isBeaten ? 'beaten' : isReached ? 'smallest' : 'unknown');
const judged = async (...words) => JSON.parse((await grundy(['judge', ...words, '--json'], { reject: false })).stdout);

/** Whether the submission gets this verdict on any of the inputs. */
async function failsAny(id, submission, verdict, inputs) {
  if (inputs.length === 0) return false;
  rmSync(inScratch('small'), { recursive: true, force: true });
  const filter = (path) => !/\/(data|generators|submissions)$/.test(path);
  cpSync(inProject(`problems/${id}`), inScratch('small'), { recursive: true, filter });
  inputs.forEach((text, at) => fileWith(`small/data/secret/${at}.in`, text));
  const { tests, message } = await judged('./small', submission, '--all', '--no-shrink');
  if (tests.length !== inputs.length) throw new Error(message);
  return tests.some((test) => test.verdict === verdict);
}

async function catalogueOutcomes(id) {
  const library = await imported(id, [`export { default as format } from './problems/${id}/input.ts'`]);
  const submissions = ['wrong_answer', 'run_time_error']
    .map((kind) => inProject(`problems/${id}/submissions/${kind}`))
    .flatMap((folder) => (existsSync(folder) ? readdirSync(folder).map((name) => `${folder}/${name}`) : []));
  const outcomes = [];
  const below = enumerationOf(library, library.format);
  for (const submission of submissions) {
    const { verdict, counterexample } = await judged(id, submission);
    const { smaller, isReached } = below(counterexample.input);
    const isBeaten = await failsAny(id, submission, verdict, smaller.slice(0, MOST_JUDGED));
    outcomes.push(outcomeOf(isBeaten, isReached && smaller.length <= MOST_JUDGED));
    if (isBeaten) console.log(`      not the smallest: ${submission} on ${JSON.stringify(counterexample.input)}`);
  }
  return outcomes;
}

export async function smallest() {
  const library = await imported(
    'mistakes',
    ['mistakes', 'shrunk'].map((name) => `export * from './test/generators/shrink/${name}.ts'`),
  );
  const others = Object.values(library.MISTAKES).flatMap(([format, fails]) => {
    const below = enumerationOf(library, format);
    return Array.from({ length: STARTS }, (_, seed) => {
      const { text } = library.shrunk(format, library.failingInput(format, fails, seed), fails);
      const { smaller, isReached } = below(text);
      return outcomeOf(
        smaller.some((input) => fails(format.parse(input))),
        isReached,
      );
    });
  });
  tally(`shrunk inputs, other kinds of problem, ${STARTS} starts each`, others);

  const catalogue = [];
  for (const id of readdirSync(inProject('problems')))
    if (!existsSync(inProject(`problems/${id}/interact.ts`))) catalogue.push(...(await catalogueOutcomes(id)));
  tally("shrunk inputs, the catalogue's wrong submissions", catalogue);
}
