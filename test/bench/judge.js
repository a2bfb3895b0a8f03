import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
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

const SHELL_LOOP = 'for test in "$1"/*.in; do "$2" < "$test" > out; cmp out "${test%.in}.ans" || exit 1; done';

export function tinyTests(count) {
  for (let test = 0; test < count; test++) {
    const piles = [test % 7, test % 11, test % 13];
    fileWith(`tiny-${count}/${test}.in`, `3\n${piles.join(' ')}\n`);
    fileWith(`tiny-${count}/${test}.ans`, piles.reduce((a, b) => a ^ b) ? 'Yes\n' : 'No\n');
  }
  return inScratch(`tiny-${count}`);
}

export async function manyTests() {
  const nim = await staticBinary(NIM_SOLUTION, 'nim-binary');
  const floor = await staticBinary(inProject('test/bench/programs/floor.c'), 'floor');
  const [few, some, many] = [1000, 2000, 20_000].map(tinyTests);
  const time = await medians({
    shell: () => run('bash', ['-c', SHELL_LOOP, 'bash', some, nim]),
    some: () => grundy(['judge', some, nim]),
  });
  report('2,000 tiny tests, shell loop / Grundy', [time.shell, time.some, 'ms'], atLeast(4));

  const { floorTime, fewAlone, manyAlone, someTogether, manyTogether } = await medians(
    {
      floorTime: () => run(floor, [nim, `${few}/5.in`, '19000']),
      fewAlone: () => grundy(['judge', few, nim, '--jobs', '1']),
      manyAlone: () => grundy(['judge', many, nim, '--jobs', '1']),
      someTogether: () => grundy(['judge', some, nim]),
      manyTogether: () => grundy(['judge', many, nim]),
    },
    3,
  );
  report(
    'one more tiny test, Grundy / vfork, exec and wait',
    [(manyAlone - fewAlone) / 19_000, floorTime / 19_000, 'ms'],
    atMost(1.3),
  );
  report('time, 20,000 tests / 2,000', [manyTogether, someTogether, 'ms'], atMost(11));
}

export async function samples() {
  const source = readFileSync(NIM_SOLUTION, 'utf8');
  let edits = 0;
  const edited = () => fileWith('edited.cpp', `${source}int edit = ${++edits};\n`);
  await grundy(['judge', 'nim', edited(), '--samples']);
  const headers = inScratch('cache/headers');
  const isPrecompiled = () => existsSync(headers) && readdirSync(headers).some((name) => !name.endsWith('.claimed'));
  for (let waited = 0; waited < 120 && !isPrecompiled(); waited++) await setTimeout(500);

  const { plain, judged } = await medians({
    plain: () => run('g++', ['-O2', edited(), '-o', 'plain']),
    judged: () => grundy(['judge', 'nim', edited(), '--samples']),
  });
  report("the samples' verdict after an edit / g++ -O2", [judged, plain, 'ms'], atMost(0.5));

  const { node, cached } = await medians(
    {
      node: () => run(process.execPath, ['-e', '0']),
      cached: () => grundy(['judge', 'nim', 'edited.cpp', '--samples']),
    },
    21,
  );
  report('the samples, all cached / node -e 0', [cached, node, 'ms'], atMost(4));
}

export async function largeFiles() {
  const copy = await staticBinary(inProject('test/bench/programs/copy.c'), 'copy');
  // The answer's spacing differs from the output's, so every token is compared.
  const [small, large] = [10, 100].map((megabytes) => {
    fileWith(`large-${megabytes}/1.in`, '123456789 '.repeat(megabytes * 1e5));
    fileWith(`large-${megabytes}/1.ans`, '123456789\n'.repeat(megabytes * 1e5));
    return ['judge', `large-${megabytes}`, copy];
  });
  const time = await medians({ small: () => grundy(small), large: () => grundy(large) }, 3);
  report('time, 100 MB in and out / 10 MB', [time.large, time.small, 'ms'], atMost(11));
  report(
    "the judge's memory, 100 MB in and out / 10 MB",
    [await peakMib(large), await peakMib(small), 'MiB'],
    atMost(1.1),
  );
}
