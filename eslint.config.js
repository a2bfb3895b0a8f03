import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Holds imports to one direction: see docs/architecture.md. */
function mayNotImport(files, regex, message, ...more) {
  return { files, rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }, ...more] }] } };
}

/** The folders of checker/, from the lowest layer up. */
const LAYERS = [
  ['sandbox', 'program'],
  ['problem', 'judge', 'stress'],
  ['verify', 'export', 'baseline', 'listen'],
  ['report'],
  ['server'],
  ['web', 'cli'],
];

const NO_GAMES = [
  '\\.\\./(reference/(?!boards/board\\.js$)|problems/)|^grundy/',
  'checker/ names no problem and no game.',
  { regex: '/reference/boards/board\\.js$', allowTypeImports: true, message: 'checker/ knows a Board only as a type.' },
];

export default defineConfig(
  { ignores: ['dist', 'test/fixtures'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error', 'max-lines': ['error', 300] } },
  { files: ['**/*.{ts,tsx}'], extends: [typescript.configs.recommended] },
  {
    files: ['{checker,generators,reference,problems,templates}/**/*.{ts,tsx}'],
    ignores: ['**/submissions/**'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  mayNotImport(['generators/**'], '^node:|/(checker|reference|problems)/', 'generators/ is pure and stands alone.'),
  mayNotImport(['reference/**'], '^node:|/(checker|generators|problems)/', 'reference/ is pure and stands alone.'),
  mayNotImport(
    ['{problems,templates}/**'],
    '^\\.\\./\\.\\./|/checker/',
    'A problem uses grundy/generators and grundy/reference.',
  ),
  mayNotImport(['checker/**'], ...NO_GAMES),
  LAYERS.slice(0, -1).map((folders, level) =>
    mayNotImport(
      folders.map((folder) => `checker/${folder}/**`),
      ...NO_GAMES,
      {
        regex: `\\.\\./(${LAYERS.slice(level + 1)
          .flat()
          .join('|')})/`,
        message: 'That folder is in a higher layer.',
      },
    ),
  ),
);
