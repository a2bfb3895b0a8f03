import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { type Files, folderWith, writeFiles } from './files.js';
import { cSource } from './programs.js';
import { HEADER, SAME, validator } from './testlib.js';

export const INFO = `title = 'Twice'
timelimit = 2.0

[[tests]]
    name = "example.in"
    number = 1
[[tests]]
    name = "steps.cpp"
    number = 2

[params]
    N_MAX = 1_000
`;

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');

/** The hash.json of tests with these inputs, each of which is answered by its double. */
export function hashesOf(inputs: Record<string, number>) {
  const entries = Object.entries(inputs).flatMap(([name, n]) => [
    [`${name}.in`, sha256(`${n}\n`)],
    [`${name}.out`, sha256(`${2 * n}\n`)],
  ]);
  return JSON.stringify(Object.fromEntries(entries));
}

const PROBLEM: Files = {
  'info.toml': INFO,
  'hash.json': hashesOf({ example_00: 7, steps_00: 1000, steps_01: 990 }),
  'task.md': `## @{keyword.statement}

@{lang.en}
Print twice $N$, up to $@{param.N_MAX}$.
@{lang.ja}
$N$ の 2 倍を出力してください。
@{lang.end}

## @{keyword.sample}

@{example.example_00}
`,
  'checker.cpp': SAME,
  'verifier.cpp': `#include "params.h"\n${validator('int n = readInt(inf); return n < 0 || n > N_MAX;')}`,
  'twice.hpp': 'static int twice(int n) { return 2 * n; }\n',
  'gen/example_00.in': '7\n',
  'gen/steps.cpp': `#include "random.h"\n#include "../params.h"\n${cSource('printf("%lld\\n", N_MAX - STEP * atoi(argv[1]));')}`,
  'sol/correct.cpp': `#include "../twice.hpp"\n${cSource('int n; scanf("%d", &n); printf("%d\\n", twice(n));')}`,
};

/** A repository in Library Checker's layout, with one problem. `changes` are relative to that problem's folder. */
export function libraryChecker(changes: Files = {}) {
  const repository = folderWith({ 'common/testlib.h': HEADER, 'common/random.h': '#define STEP 10\n' });
  const problem = writeFiles(writeFiles(join(repository, 'math/twice'), PROBLEM), changes);
  return { repository, problem };
}
