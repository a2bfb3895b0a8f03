import { readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { judge, loadProblem } from '../../../checker/index.js';
import { cacheWithSupervisor, fileWith, folderWith } from '../../support/files.js';
import { ADD_ONE, configWith, filesBelow, judgedOn, untilPrecompiled } from './judged-on.js';

const RIGHT = '#include <bits/stdc++.h>\nint main() { int n; std::cin >> n; std::cout << n + 1; }\n';
/** With -H, a CE's message lists the headers that were read, and marks a precompiled one with "!". */
const USED = /^! .*stdc\+\+\.h\.gch$/m;

const cache = cacheWithSupervisor();
const options = configWith('languages: {cpp: {flags: -O1 -std=gnu++11 -H}}');

afterAll(() => untilPrecompiled(cache));

test('the first verdict comes before the header is precompiled; later ones use it, and are the same', async () => {
  vi.stubEnv('GRUNDY_CACHE', cache);
  expect(await judgedOn('first.cpp', RIGHT, options)).toMatchObject({ verdict: 'AC' });
  expect(readdirSync(join(cache, 'headers'))).toEqual([expect.stringMatching(/\.claimed$/)]);

  await untilPrecompiled(cache);
  expect(await judgedOn('later.cpp', RIGHT, options)).toMatchObject({ verdict: 'AC' });
  expect(await judgedOn('broken.cpp', `${RIGHT}oops`, options)).toMatchObject({
    verdict: 'CE',
    message: expect.stringMatching(USED),
  });

  // A macro that changes the library must still reach it.
  const checked = `#define _GLIBCXX_ASSERTIONS\n${RIGHT.replace('n + 1', 'n + 1 + 0 * std::vector<int>(1)[1]')}`;
  expect(await judgedOn('checked.cpp', checked, options)).toMatchObject({ verdict: 'RTE' });

  // GCC refuses to compile with a precompiled header that is cut short.
  truncateSync(
    filesBelow(join(cache, 'headers')).find((path) => path.endsWith('.gch'))!,
    1 << 20,
  );
  expect(await judgedOn('damaged.cpp', RIGHT, options)).toMatchObject({ verdict: 'AC' });
  await untilPrecompiled(cache);
  expect((await judgedOn('rebuilt.cpp', `${RIGHT}oops`, options)).message).toMatch(USED);
});

test('a large batch has the header built at once, and all but its first few submissions use it', async () => {
  vi.stubEnv('GRUNDY_CACHE', cacheWithSupervisor());
  const paths = Array.from({ length: 8 }, (_, index) => fileWith('a.cpp', `#include <bits/stdc++.h>\n#error ${index}`));
  const used = [];
  for await (const event of judge(await loadProblem(folderWith(ADD_ONE)), paths, { ...options, jobs: 2 }))
    if (event.type === 'result') used.push(USED.test(event.result.message));
  expect(used.filter(Boolean)).toHaveLength(6);
});
