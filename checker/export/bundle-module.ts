/** Bundles a problem's TypeScript module, and the parts of Grundy that it uses, into one JavaScript file. */
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Plugin } from 'esbuild';
import { installPath } from '../base/install.js';
import { listSubtasks } from '../problem/scoring.js';
import { BUILD_OPTIONS } from '../tools/bundle.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { ScriptedProgram } from './programs.js';
import { scriptRelativePath } from './scripts.js';
import type * as standalone from './standalone.js';

export type Role = keyof typeof standalone;

const BUNDLE_NAME = 'validator.mjs';

/** Judges run validators with no stack limit, and a check may recurse as deeply as it does in Grundy. */
const NODE_COMMAND = 'node --stack-size=250000';

/** Loads Grundy's files in their own namespace, so that the bundle's comments show no path of this install. */
const inlineGrundy: Plugin = {
  name: 'grundy',
  setup(build) {
    const namespace = 'grundy';
    build.onResolve({ filter: /^grundy\/\w+$/ }, ({ path }) => ({ path: `${basename(path)}.js`, namespace }));
    build.onResolve({ filter: /^\.\//, namespace }, ({ path }) => ({ path: basename(path), namespace }));
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: readFileSync(installPath('dist', path)) }));
  },
};

export async function bundleModule(tools: ProblemTools, role: Role, source: string): Promise<ScriptedProgram> {
  // Load the module first, so that an error in it is reported the same way as during judging.
  const [module, format] = await Promise.all([tools.bundle(source), tools.format()]);
  if (role !== 'validate') await tools.thread.call({ source }, 'load', module);
  const importOf = (name: string, path: string): string => `import * as ${name} from ${JSON.stringify(path)};`;
  const conditions = listSubtasks(tools.problem).flatMap(({ name, selection: { where } }) =>
    where === undefined ? [] : [[name, where]],
  );
  const contents = [
    `import { ${role} } from 'grundy/standalone';`,
    importOf('own', source),
    format ? importOf('format', format.source) : 'const format = undefined;',
    `await ${role}(own, ${role === 'validate' ? JSON.stringify(conditions) : 'format'});`,
  ].join('\n');
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    ...BUILD_OPTIONS,
    stdin: { contents, resolveDir: dirname(source) },
    absWorkingDir: dirname(source),
    target: 'node18',
    write: false,
    plugins: [inlineGrundy],
  });
  const readme = `Made by grundy export from ${basename(source)}. It needs Node.js 18 or later, as "node" on the PATH.\n`;
  const files = new Map([
    [BUNDLE_NAME, Buffer.from(outputFiles[0]?.contents ?? [])],
    ['README', Buffer.from(readme)],
  ]);
  return { files, build: ['node --version'], command: `${NODE_COMMAND} ${scriptRelativePath(BUNDLE_NAME)}` };
}
