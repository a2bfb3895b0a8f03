import { readFileSync } from 'node:fs';
import { atMost, fileWith, grundy, inScratch, medians, NIM_SOLUTION, report } from './measure.js';

const SOURCES = 100;
const HEADERS = 10;
const TESTS = 10;

/** By language: the extension, the problem, and a solution. C compiles so fast that it is the hard case for the ratio. */
const LIBRARIES = {
  'C++': ['cpp', 'nim', readFileSync(NIM_SOLUTION, 'utf8')],
  C: ['c', 'echo', '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", n); }\n'],
};

async function measureLibrary(name, [extension, problem, solution]) {
  const folder = `library-${extension}`;
  const writeHeader = (index, value) =>
    fileWith(`${folder}/lib/${index}.h`, `#pragma once\nstatic int part(void) { return ${value}; }\n`);
  for (let index = 0; index < HEADERS; index++) writeHeader(index, index);
  for (let index = 0; index < TESTS; index++)
    for (const end of ['in', 'ans']) fileWith(`${folder}/echo/${index}.${end}`, `${index}\n`);
  for (let index = 0; index < SOURCES; index++) {
    const source = `#define PROBLEM "${problem}"\n${solution}#include "lib/${index % HEADERS}.h"\n`;
    fileWith(`${folder}/tests/${index}.test.${extension}`, source);
  }
  const listRun = async () => {
    const { stdout } = await grundy(['test', inScratch(folder), '--json']);
    const results = stdout.split('\n').map((line) => JSON.parse(line));
    return results.filter(({ cached }) => !cached).map(({ submission }) => Number(/(\d+)\.test/.exec(submission)[1]));
  };
  const start = performance.now();
  await listRun();
  const first = performance.now() - start;
  const { unchanged } = await medians({ unchanged: listRun });
  report(`${SOURCES} sources in ${name}, an unchanged run / the first`, [unchanged, first, 'ms'], atMost(0.05));
  writeHeader(0, -1);
  const run = await listRun();
  const users = run.filter((index) => index % HEADERS === 0).length;
  const exactly = { text: 'exactly 1', holds: (ratio) => ratio === 1 && users === run.length };
  report('  after one header changes, those run / its users', [run.length, SOURCES / HEADERS, 'sources'], exactly);
}

export async function library() {
  // The first run is not charged with building the supervisor or with generating the tests.
  await grundy(['generate', 'nim', '--out', inScratch('library-warm-up')]);
  for (const [name, kind] of Object.entries(LIBRARIES)) await measureLibrary(name, kind);
}
