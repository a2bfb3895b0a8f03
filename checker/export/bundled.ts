/** A problem's TypeScript as one JavaScript file, with the parts of Grundy that it uses. */
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Plugin } from 'esbuild';
import { installPath } from '../base/install.js';
import { BUILD_OPTIONS } from '../tools/bundle.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Scripted } from './programs.js';
import { beside } from './scripts.js';
import type * as standalone from './standalone.js';

export type Role = keyof typeof standalone;

const NAME = 'validator.mjs';

/** Judges lift the limit on the stack, and a check may recurse as deep as it does in Grundy. */
const NODE = 'node --stack-size=250000';

/** In a namespace of their own, Grundy's files leave no path of this install in the bundle's comments. */
const inlineGrundy: Plugin = {
  name: 'grundy',
  setup(build) {
    const namespace = 'grundy';
    build.onResolve({ filter: /^grundy\/\w+$/ }, ({ path }) => ({ path: `${basename(path)}.js`, namespace }));
    build.onResolve({ filter: /^\.\//, namespace }, ({ path }) => ({ path: basename(path), namespace }));
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: readFileSync(installPath('dist', path)) }));
  },
};

export async function bundled(code: ProblemTools, role: Role, source: string): Promise<Scripted> {
  // A fault in the code is reported as judging reports it.
  const [module, format] = await Promise.all([code.bundle(source), code.format()]);
  if (role !== 'validate') await code.thread.call({ source }, 'load', module);
  const importOf = (name: string, path: string): string => `import * as ${name} from ${JSON.stringify(path)};`;
  const contents = [
    `import { ${role} } from 'grundy/standalone';`,
    importOf('own', source),
    format ? importOf('format', format.source) : 'const format = undefined;',
    `await ${role}(own, format);`,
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
    [NAME, Buffer.from(outputFiles[0]?.contents ?? [])],
    ['README', Buffer.from(readme)],
  ]);
  return { files, build: ['node --version'], command: `${NODE} ${beside(NAME)}` };
}
