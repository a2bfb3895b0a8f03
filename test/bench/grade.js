import { atLeast, atMost, fileWith, grundy, inScratch, recordBusy, report } from './measure.js';

const PROBLEMS = { sum: 'a + b', product: 'a * b', larger: 'std::max(a, b)' };
const ANSWERS = { sum: (a, b) => a + b, product: (a, b) => a * b, larger: Math.max };
const TESTS = 10;

/** Every source differs from every other, so none is in the cache. One in three is wrong on the larger tests. */
function writeClass(name, students) {
  for (const [problem, expression] of Object.entries(PROBLEMS)) {
    for (let test = 1; test <= TESTS; test++) {
      fileWith(`${name}/data/${problem}/${test}.in`, `${8 ** test} ${3 ** test}\n`);
      fileWith(`${name}/data/${problem}/${test}.out`, `${ANSWERS[problem](8 ** test, 3 ** test)}\n`);
    }
    for (let student = 0; student < students; student++) {
      const body = `${student % 3 ? 'long long' : 'short'} a, b; std::cin >> a >> b; std::cout << ${expression};`;
      const source = `#include <bits/stdc++.h>\nint ${name}${student};\nint main() { ${body} }\n`;
      fileWith(`${name}/source/s${student}/${problem}.cpp`, source);
    }
  }
  return inScratch(name);
}

async function measureClass(name, students) {
  const folder = writeClass(name, students);
  const shares = [];
  const startedAt = performance.now();
  await recordBusy(shares, () => grundy(['grade', folder]));
  return { seconds: (performance.now() - startedAt) / 1000, busy: shares[0] };
}

/** The small class is graded before and after the large one, since the machine's speed drifts over minutes. */
export async function grade() {
  await measureClass('warm', 4);
  const before = await measureClass('before', 40);
  const large = await measureClass('large', 400);
  const after = await measureClass('after', 40);
  const small = (before.seconds + after.seconds) / 2;
  report(
    'grade, 40 students and 3 problems: the cores busy',
    [Math.min(before.busy, after.busy), 100, '%'],
    atLeast(0.9),
  );
  report('  400 students / 40', [large.seconds, small, 's'], atMost(11));
}
