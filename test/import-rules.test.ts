import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import { expect, test } from 'vitest';
import { installPath } from '../checker/base/install.js';
import { importRules } from '../scripts/import-rules.js';

// Without the type-aware rules, which would load the whole project.
const eslint = new ESLint({
  cwd: installPath(),
  overrideConfigFile: true,
  overrideConfig: [typescript.configs.base, ...importRules],
});

const UPWARD = 'import-x/no-restricted-paths';
const CYCLE = 'import-x/no-cycle';

test.for([
  ['a downward import', 'checker/server/store/users.ts', "import { DAY } from '../base/time.js';", []],
  ['an upward import', 'checker/server/base/time.ts', "import { LIMITS } from '../api/limits.js';", [UPWARD]],
  ['an upward type import', 'checker/base/errors.ts', "import type { Slug } from '../server/api/common.js';", [UPWARD]],
  ['a cycle in one folder', 'checker/server/base/time.ts', "import { log } from './log.js';", [CYCLE]],
  ['a board from the index', 'reference/index.ts', "import type { Board } from './boards/board.js';", []],
  ['a board from a game', 'reference/nim.ts', "import type { Board } from './boards/board.js';", [UPWARD]],
] as const)('%s in %s: %s breaks %j', async ([, filePath, text, rules]) => {
  const [{ messages }] = await eslint.lintText(text, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(rules);
});
