import { cpSync } from 'node:fs';
import { Random } from 'grundy/generators';
import {
  atLeast,
  atMost,
  fileWith,
  grundy,
  inProject,
  inScratch,
  medians,
  NIM_SOLUTION,
  peakMib,
  report,
  run,
  staticBinary,
} from './measure.js';

const SHELL_LOOP =
  'for ((seed = 0; seed < $1; seed++)); do "$2" $seed > in; "$3" < in > ans; "$3" < in > out; cmp out ans || exit 1; done';
const [SHELL_RUNS, RUNS] = [1000, 20_000];

const stressWords = (runs) => ['stress', 'nim', NIM_SOLUTION, '--runs', String(runs), '--max-size', '20'];

export async function stress() {
  const nim = await staticBinary(NIM_SOLUTION, 'nim-binary');
  const generator = await staticBinary(inProject('test/bench/programs/piles.c'), 'piles');
  const time = await medians(
    {
      shell: () => run('bash', ['-c', SHELL_LOOP, 'bash', String(SHELL_RUNS), generator, nim]),
      grundy: () => grundy(stressWords(RUNS)),
    },
    3,
  );
  const rates = [(1000 * RUNS) / time.grundy, (1000 * SHELL_RUNS) / time.shell];
  report('stress, Grundy / shell loop', [...rates, 'runs a second'], atLeast(12));
  const peaks = [await peakMib(stressWords(10 * RUNS)), await peakMib(stressWords(RUNS))];
  report("the judge's memory, 200,000 runs / 20,000", [...peaks, 'MiB'], atMost(1.2));
}

export async function shrinking() {
  const xor = (piles) => piles.reduce((a, b) => a ^ b);
  const random = new Random(1).ints(99_999, 0, 2 ** 29 - 1);
  const ending = (total) => [...random, xor(random) ^ total];
  const failingTests = {
    'always-yes.py': ending(0),
    'sum.cpp': ending(0),
    'pairs.py': ending(0),
    'sixteen-bits.c': ending(5 << 20),
    'first-thousand.c': random.toSpliced(999, 0, xor(random.slice(0, 999))),
  };
  for (const name of ['problem.yaml', 'input.ts', 'reference.ts'])
    cpSync(inProject(`problems/nim/${name}`), inScratch(`one-test/${name}`));
  for (const [name, piles] of Object.entries(failingTests)) {
    fileWith('one-test/data/secret/large.in', `${piles.length}\n${piles.join(' ')}\n`);
    const submission = inProject(`problems/nim/submissions/wrong_answer/${name}`);
    const { stdout } = await grundy(['judge', './one-test', submission, '--json'], { reject: false });
    const { input, shrinking } = JSON.parse(stdout).counterexample;
    const result = JSON.stringify(input.replace(/(0 ){9,}/, '0 ... '));
    report(`${name}, 100,000 piles to ${result}`, [shrinking.runs, 2000, 'runs'], atMost(1));
  }
}
