// Builds dist/: the command, the library, and the entry points that run beside them.
import { createHash } from 'node:crypto';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { execa } from 'execa';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });

const common = { bundle: true, platform: 'node', target: 'node20', outdir: 'dist', logLevel: 'warning' };

// Node starts one CommonJS file much sooner than a tree of modules, and the command's start is paid on every run.
const command = build({
  ...common,
  entryPoints: { grundy: 'checker/cli/main.ts', precompile: 'checker/program/precompile-main.ts' },
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  external: ['esbuild'],
  minify: true,
  banner: {
    js: '#!/usr/bin/env node\n"use strict";const bundleUrl = require("node:url").pathToFileURL(__filename).href;',
  },
  define: { 'import.meta.url': 'bundleUrl' },
});

const library = build({ ...common, entryPoints: { index: 'checker/index.ts' }, format: 'esm', packages: 'external' });

// These share chunks, so a problem's code and the thread that calls it see the same classes.
const forProblems = build({
  ...common,
  entryPoints: {
    generators: 'generators/index.ts',
    reference: 'reference/index.ts',
    worker: 'checker/problem/code/worker-main.ts',
  },
  format: 'esm',
  splitting: true,
  metafile: true,
});

const types = execa('tsc', ['--project', 'tsconfig.types.json'], { preferLocal: true, stdio: 'inherit' });

const [{ metafile }] = await Promise.all([forProblems, command, library, types]);
chmodSync('dist/grundy.cjs', 0o755);

// Generated tests are cached under this, so a Grundy that might generate others does not reuse them.
const hash = createHash('sha256');
for (const file of Object.keys(metafile.outputs).sort()) hash.update(readFileSync(file));
writeFileSync('dist/library-id', hash.digest('hex'));
