import type { Language } from './language.js';

const NODE = {
  // Without a configuration file of its own, OpenSSL opens the system's, and Node stops when it can't.
  // GOMAXPROCS bounds esbuild's threads.
  environment: { NODE_PATH: '{libraries}', OPENSSL_CONF: '/dev/null', GOMAXPROCS: '2' },
  read: ['/usr/share/nodejs', '/usr/share/icu'],
  imports: 'javascript',
  runtime_memory: 64,
  out_of_memory: 'heap out of memory|Array buffer allocation failed|Fatal JavaScript (out of memory|invalid size)',
  self_test: 'console.log("ok");',
} as const;

const RUN_NODE = ['{node}', '--max-old-space-size={heap}', '--max-semi-space-size=8', '--stack-size={stack_kib}'];

const COMMON_JS_GLOBALS = [
  'require: Object.assign(process.getBuiltinModule("module").createRequire(import.meta.url), { main: {} })',
  'module: {}',
  '__filename: import.meta.filename',
  '__dirname: import.meta.dirname',
];

export const JAVASCRIPT: Language = {
  ...NODE,
  id: 'javascript',
  name: 'JavaScript',
  extensions: ['js', 'mjs', 'cjs'],
  // `node --check` passes any .js that starts like an ES module.
  compile: ['{esbuild}', '{source}', '--log-level=error', '--outfile={output}'],
  run: [...RUN_NODE, '--disable-warning=MODULE_TYPELESS_PACKAGE_JSON', '{flags}', '{source}'],
};

export const TYPESCRIPT: Language = {
  ...NODE,
  id: 'typescript',
  name: 'TypeScript',
  extensions: ['ts', 'mts', 'cts'],
  // A module, so that top-level await works; the banner keeps CommonJS working. See also `markEntryModule`.
  compile: [
    '{esbuild}',
    '{source}',
    '--bundle',
    '--platform=node',
    '--format=esm',
    '--target=node20',
    `--banner:js=Object.assign(globalThis, { ${COMMON_JS_GLOBALS.join(', ')} });`,
    '--define:import.meta.main=false',
    '--tsconfig-raw={}',
    '--log-level=error',
    '{flags}',
    '--outfile={output}.mjs',
  ],
  run: [...RUN_NODE, '{output}.mjs'],
};
