import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { listMutations, parseMutable } from '../../../checker/mutate/mutate.js';
import { applyEdits } from '../../../checker/mutate/mutation.js';
import { fitsSchema, SELECTOR, writeSchema } from '../../../checker/mutate/schema.js';
import { folderWith } from '../../support/files.js';

// No mutant of these reads out of bounds or runs for ever, so each has one right output.
const C = `#include <stdio.h>
#define twice(i, n) for (int i = 0; i < (n) && i < 2; i++)
int main(void) {
  int n, m;
  scanf("%d %d", &n, &m);
  long long area = (long long)n * m;
  double half = n / 2.0;
  if (n > m)
    if (n - m == 1) puts("near");
    else puts("far");
  twice(k, m - 1) area += 3;
  switch (n & 1) {
    case 0: half -= 1; break;
    default: half *= 2;
  }
  printf("%lld %.1f", area, half);
}
`;
const PYTHON = `# 答案 😀
n, m = map(int, input().split())
if n > m: print("near" if n - m == 1 else "far")
print(n * m)
`;
const INPUTS = ['3 2', '2 2', '100002 100000'];

async function outputsOf([program, ...words]: string[], number = 0) {
  const options = { env: { [SELECTOR]: String(number) }, reject: false };
  return Promise.all(INPUTS.map(async (input) => (await execa(program, words, { input, ...options })).stdout));
}

async function buildC(text: string) {
  const cwd = folderWith({ 'a.c': text });
  await execa('gcc', ['-w', 'a.c'], { cwd });
  return [join(cwd, 'a.out')];
}

const buildPython = async (text: string) => ['python3', '-S', join(folderWith({ 'a.py': text }), 'a.py')];

test.for([
  ['cpp', C, buildC, 4],
  ['python', PYTHON, buildPython, 3],
] as const)('each mutant of a schema in %s does what its own source does', async ([grammar, text, build, stride]) => {
  const source = await parseMutable(text, grammar);
  const mutations = listMutations(source);
  expect(mutations.every((mutation) => fitsSchema(source, mutation))).toBe(true);
  const schema = writeSchema(source, mutations);
  const command = await build(schema.text);
  const right = await outputsOf(await build(text));
  expect(await outputsOf(command)).toEqual(right);
  let differing = 0;
  for (let index = 0; index < schema.mutations.length; index += stride) {
    const mutated = applyEdits(text, schema.mutations[index].edits);
    const outputs = await outputsOf(await build(mutated));
    expect(await outputsOf(command, index + 1), mutated).toEqual(outputs);
    differing += Number(outputs.join() !== right.join());
  }
  expect(differing).toBeGreaterThan(5);
});
