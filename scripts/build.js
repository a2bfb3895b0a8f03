// Builds dist/: the command, the library, and the entry points that run beside them.
import { createHash } from 'node:crypto';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';
import { execa } from 'execa';
import { buildServerBundle } from './build-server.js';
import { buildWeb } from './build-web.js';
import { licencesOf } from './licences.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  outdir: 'dist',
  logLevel: 'warning',
  metafile: true,
};

// Node starts one CommonJS file much faster than a tree of modules, and every run of the command pays for its start.
function scriptOptions(before = '', after = '') {
  return {
    ...common,
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    external: ['esbuild', 'csv-stringify', 'yauzl', 'saxes', 'smol-toml'],
    supported: { 'dynamic-import': false },
    minify: true,
    banner: { js: `${before}"use strict";const bundleUrl = require("node:url").pathToFileURL(__filename).href;` },
    footer: { js: after },
    define: { 'import.meta.url': 'bundleUrl' },
  };
}

function buildScripts(entryPoints, before, after) {
  return build({ ...scriptOptions(before, after), entryPoints });
}

function codeCacheOf(file) {
  setFlagsFromString('--no-lazy');
  const script = new Script(readFileSync(file, 'utf8'));
  setFlagsFromString('--lazy');
  return script.createCachedData();
}

// checker/base/load-bundle.ts runs these two from a code cache, and calls this wrapper.
const WRAPPER = ['(function (require, module, __filename, __dirname) {', '})'];
const command = buildScripts({ command: 'checker/cli/main.ts' }, ...WRAPPER);
const server = buildServerBundle({ server: 'checker/server/index.ts' }, scriptOptions(...WRAPPER));

const judging = buildServerBundle(
  {
    judging: 'checker/server/judging/process-main.ts',
    background: 'checker/server/authoring/process-main.ts',
    similarity: 'checker/server/review/similarity-main.ts',
  },
  scriptOptions(),
);
const launchers = buildScripts(
  { grundy: 'checker/cli/launcher.ts', precompile: 'checker/program/precompile-main.ts' },
  '#!/usr/bin/env node\n',
);

// Separate bundles, since their libraries would slow every start of the command.
const onDemand = buildScripts(
  {
    statement: 'checker/statement/bundle.ts',
    'grade-page': 'checker/report/html/grade-page.ts',
    similar: 'checker/cli/similar-bundle.ts',
  },
  '',
);

const library = build({ ...common, entryPoints: { index: 'checker/index.ts' }, format: 'esm', packages: 'external' });

// These share chunks, so a problem's code and the thread that calls it see the same classes.
const forProblems = build({
  ...common,
  entryPoints: {
    generators: 'generators/index.ts',
    reference: 'reference/index.ts',
    worker: 'checker/tools/thread/worker-main.ts',
    standalone: 'checker/export/standalone.ts',
  },
  format: 'esm',
  splitting: true,
});

// Declarations take most of the time, and only the library's users need them.
const types =
  process.argv.includes('--no-types') ||
  execa('tsc', ['--project', 'tsconfig.types.json'], { preferLocal: true, stdio: 'inherit' });

const [bundles] = await Promise.all([
  Promise.all([forProblems, command, launchers, onDemand, library, server, judging]),
  buildWeb(),
  types,
]);
writeFileSync('dist/licences.txt', licencesOf(bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs))));
for (const name of ['command', 'server']) writeFileSync(`dist/${name}.cache`, codeCacheOf(`dist/${name}.cjs`));
chmodSync('dist/grundy.cjs', 0o755);

// This hash is part of the cache key of generated tests, so a build that might generate different ones does not reuse
// them.
const hash = createHash('sha256');
for (const file of Object.keys((await forProblems).metafile.outputs).sort()) hash.update(readFileSync(file));
writeFileSync('dist/library-id', hash.digest('hex'));
