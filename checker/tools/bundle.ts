import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, BuildOptions, Plugin } from 'esbuild';
import { refuseUtf16 } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { installFolder, installPath } from '../base/install.js';
import { displayPath, tryStat, withFileErrors } from '../base/paths.js';
import { type Cache, digest } from '../cache/cache.js';
import type { Bundle } from './thread/modules.js';

const KIND = 'modules';
const BUNDLE_NAME = 'module.mjs';

export const BUILD_OPTIONS = {
  bundle: true,
  format: 'esm',
  platform: 'node',
  tsconfigRaw: {},
  logLevel: 'silent',
  loader: { '.TS': 'ts' },
} as const satisfies BuildOptions;

/** Resolves Grundy's libraries to the running install, so that a problem folder needs no node_modules. */
const resolveGrundy: Plugin = {
  name: 'grundy',
  setup(build) {
    build.onResolve({ filter: /^grundy\/(generators|reference)$/ }, ({ path }) => ({
      path: pathToFileURL(installPath('dist', `${path.slice('grundy/'.length)}.js`)).href,
      external: true,
    }));
  },
};

function computeKey(files: readonly string[]): string {
  return digest(
    readFileSync(installPath('dist', 'library-id')),
    ...files.map((file) => tryStat(file) && readFileSync(file)),
  );
}

function toJudgeError(error: unknown, source: string): unknown {
  const [first] = (error as Partial<BuildFailure>).errors ?? [];
  if (!first) return error;
  const { file, line } = first.location ?? { file: source, line: 1 };
  return new JudgeError(`${displayPath(resolve(dirname(source), file))}:${line}: ${first.text}`);
}

async function compileModule(source: string): Promise<{ code: Uint8Array; files: string[] }> {
  refuseUtf16(
    source,
    withFileErrors(source, () => readFileSync(source)),
  );
  const { build } = await import('esbuild');
  const { outputFiles, metafile } = await build({
    entryPoints: [source],
    absWorkingDir: dirname(source),
    outfile: BUNDLE_NAME,
    write: false,
    metafile: true,
    ...BUILD_OPTIONS,
    sourcemap: 'inline',
    sourcesContent: false,
    sourceRoot: `${pathToFileURL(dirname(source)).href}/`,
    target: 'node20',
    plugins: [resolveGrundy],
  }).catch((error: unknown) => {
    throw toJudgeError(error, source);
  });
  return {
    code: outputFiles[0]?.contents ?? new Uint8Array(),
    files: Object.keys(metafile.inputs).map((file) => resolve(dirname(source), file)),
  };
}

/** What a file imported last time is remembered, so an unchanged one is found without starting esbuild. */
export async function buildBundle(cache: Cache, source: string): Promise<Bundle> {
  const imported = cache.recall(KIND, digest(source)) as string[] | undefined;
  const entryName = (key: string): string => digest(key, source, installFolder);
  let key = imported ? computeKey(imported) : '';
  if (!cache.has(KIND, entryName(key))) {
    const { code, files } = await compileModule(source);
    key = computeKey(files);
    await cache.entry(KIND, entryName(key), (folder) => {
      writeFileSync(join(folder, BUNDLE_NAME), code);
    });
    cache.remember(KIND, digest(source), files);
  }
  return { source, key, url: pathToFileURL(join(cache.pathOf(KIND, entryName(key)), BUNDLE_NAME)).href };
}
