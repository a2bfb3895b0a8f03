import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { importRules } from './scripts/import-rules.js';

const UNTRANSLATED = [
  'JSXText[value=/[a-z]{2}/]',
  'JSXAttribute[name.name=/^(action|alt|aria-label|done|empty|hint|label|title|warning)$/] > Literal[value=/[a-z]{2}/]',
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
  {
    files: ['checker/web/**/*.tsx'],
    rules: {
      'no-restricted-syntax': [
        'error',
        ...UNTRANSLATED.map((selector) => ({ selector, message: 'Text on a page goes through t() or rich().' })),
      ],
    },
  },
  importRules,
);
