// The ESLint rules that keep imports one-way. docs/architecture.md says what each folder is for.
import { readdirSync } from 'node:fs';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';

const root = fileURLToPath(new URL('..', import.meta.url));

/** The subfolders in the given order, then the folder itself. */
function withSubfolders(folder, subfolders) {
  return [...subfolders.map((name) => `${folder}/${name}`), folder];
}

const GENERATORS = [
  'base',
  'output',
  'recipes',
  'format',
  'notation',
  'infer/structure',
  'infer/survey',
  'infer',
  'shrink',
  'stress',
  'games',
  'token-graphs',
];

const SERVER = [
  'base',
  'locales',
  'api',
  'judging',
  'store/migrations',
  'store',
  'queue',
  'dispatch',
  'library',
  'authoring',
  'contests',
  'scoring',
  'review',
  'events',
  'context',
  'views',
  'imports',
  'http',
  'routes',
  'worker',
];

const WEB = [
  'i18n',
  'data',
  'components',
  'text',
  'editor',
  'account',
  'submission',
  'problem',
  'authoring',
  'review',
  'admin',
  'contest',
];

const CHECKER = [
  'base',
  'i18n',
  'cache',
  'sandbox',
  'program',
  'problem',
  ...withSubfolders('statement', ['tree', 'latex']),
  ...withSubfolders('readers', ['common', 'grundy', 'icpc', 'polygon', 'hydro', 'lemon', 'library-checker']),
  ...withSubfolders('tools', ['protocols', 'thread']),
  ...withSubfolders('run', ['check', 'interaction']),
  'testset',
  'judge',
  'reuse',
  'stress',
  'verify',
  'export',
  'mutate',
  'harden',
  'baseline',
  'listen',
  'api',
  'grade',
  'similar',
  'suite',
  'report',
  'report/html',
  ...withSubfolders('server', SERVER),
  ...withSubfolders('web', WEB),
  'cli',
];

/** Every source folder, lowest first. A file may import only from its own folder and from earlier ones. */
const LAYERS = [
  ...withSubfolders('generators', GENERATORS),
  'reference',
  'reference/boards',
  ...withSubfolders('checker', CHECKER),
];

function requireAllFoldersListed() {
  const unlisted = ['generators', 'reference', 'checker']
    .flatMap((top) => readdirSync(root + top, { recursive: true, withFileTypes: true }))
    .filter(({ name }) => /\.tsx?$/.test(name))
    .map(({ parentPath }) => relative(root, parentPath))
    .find((folder) => !LAYERS.includes(folder));
  if (unlisted) throw new Error(`${unlisted} has no place in LAYERS. Add it in scripts/import-rules.js.`);
}

function forbidImports(files, ...patterns) {
  return { files, rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

requireAllFoldersListed();

/** reference/index.ts exports the boards, so it sits above reference/boards/, unlike the rest of its folder. */
const LAYER_GLOBS = LAYERS.flatMap((folder) => {
  if (folder === 'reference') return 'reference/!(index.ts)';
  return folder === 'reference/boards' ? ['reference/boards/*', 'reference/@(index.ts)'] : `${folder}/*`;
});

const zones = LAYER_GLOBS.slice(0, -1).map((target, level) => ({
  target,
  from: LAYER_GLOBS.slice(level + 1),
  message: 'That folder is in a higher layer: see scripts/import-rules.js.',
}));

export const importRules = [
  {
    files: ['{checker,generators,reference}/**/*.{ts,tsx}'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
      'import-x/resolver-next': [createNodeResolver({ extensionAlias: { '.js': ['.ts', '.tsx', '.js'] } })],
    },
    rules: {
      'import-x/no-restricted-paths': ['error', { basePath: root, zones }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
    },
  },
  forbidImports(['generators/**'], { regex: '^node:|/problems/', message: 'generators/ is pure and stands alone.' }),
  forbidImports(['reference/**'], {
    regex: '^node:|/(generators|problems)/',
    message: 'reference/ is pure and stands alone.',
  }),
  forbidImports(['{problems,templates}/**'], {
    regex: '^\\.\\./\\.\\./|/checker/',
    message: 'A problem uses grundy/generators and grundy/reference.',
  }),
  forbidImports(
    ['checker/**'],
    {
      regex: '\\.\\./(reference/(?!boards/board\\.js$)|problems/|generators/(games|token-graphs)/)|^grundy/',
      message: 'checker/ names no problem and no game.',
    },
    {
      regex: '/reference/boards/board\\.js$',
      allowTypeImports: true,
      message: 'checker/ knows a Board only as a type.',
    },
  ),
];
