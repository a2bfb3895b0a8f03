/** Decides from a source's attributes what it is judged on, and how it is built. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FLOAT } from '../../generators/base/tokens.js';
import { UsageError } from '../base/errors.js';
import { displayPath, extensionOf } from '../base/paths.js';
import { build } from '../program/build.js';
import { CompileError, SET_UP_LIMITS } from '../program/compile.js';
import { OUTPUT_NAME } from '../program/launch.js';
import { resolveSourceFile, type SourceFile } from '../program/source-file.js';
import type { Workspace } from '../program/workspace.js';
import { type Attributes, listTargets, readMacros } from './attributes.js';
import type { Candidate } from './discover.js';
import { type Environments, isClang } from './environments.js';
import type { ProblemFinder } from './find-problem.js';
import type { LibraryConfig } from './library-config.js';
import { UnsupportedError } from './unsupported.js';

/** A problem, with the changes that a test asks for. */
export interface Target {
  /** Undefined for a test that runs once with no input, and passes if it exits with 0. */
  readonly path: string | undefined;
  readonly timeLimit: number | undefined;
  readonly memoryLimit: number | undefined;
  /** As it is spelt, since it need be a number only where outputs are compared. */
  readonly error: string | undefined;
}

export type Plan =
  /** The source is judged once for each of `files`. */
  | { readonly kind: 'judge'; readonly target: Target; readonly files: readonly SourceFile[] }
  | { readonly kind: 'skip'; readonly reason: string }
  | { readonly kind: 'none' };

export interface Library {
  readonly workspace: Workspace;
  readonly config: LibraryConfig;
  readonly environments: Environments;
  readonly problems: ProblemFinder;
}

/** For STANDALONE and LOCALCASE, which have no problem to set limits. */
const GENEROUS_LIMITS = { timeSeconds: 60, memoryMib: 1024 };

export function parseNumber(name: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (FLOAT.test(text) && Number(text) >= 0) return Number(text);
  throw new UsageError(`${name} must be a number of 0 or more, not "${text}"`);
}

/** If the source does not preprocess, building it will say why. */
async function preprocessMacros(workspace: Workspace, file: SourceFile, guess: Attributes): Promise<Attributes> {
  const language = { ...file.language, compile: [...(file.language.compile ?? []), '-E', '-dM'] };
  delete language.static_flags;
  delete language.precompile;
  try {
    const { folder } = await build(workspace, { ...file, language }, { mayImport: () => true, limits: SET_UP_LIMITS });
    const { attributes } = readMacros(readFileSync(join(folder, OUTPUT_NAME), 'utf8'));
    workspace.cache.release(folder);
    return attributes;
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    return new Map([...guess].filter(([name]) => !name.startsWith('IGNORE')));
  }
}

/** The attribute that excludes this build, if there is one. */
function findIgnore(attributes: Attributes, file: SourceFile): string | undefined {
  const byCompiler = file.language.imports === 'c' ? [isClang(file.language) ? 'CLANG' : 'GCC'] : [];
  return ['IGNORE', ...byCompiler.map((name) => `IGNORE_IF_${name}`)].find((name) => attributes.has(name));
}

function readTarget({ problems }: Library, source: string, attributes: Attributes): Target {
  const [kind = '', other] = listTargets(attributes);
  if (other !== undefined) throw new UnsupportedError(`${kind} together with ${other} is not supported; keep one`);
  if (!['PROBLEM', 'LOCALCASE', 'STANDALONE'].includes(kind))
    throw new UnsupportedError(`${kind} is not supported, since its verdict comes from another run`);
  const defaults = kind === 'PROBLEM' ? undefined : GENEROUS_LIMITS;
  return {
    path: kind === 'STANDALONE' ? undefined : problems.find(attributes.get(kind) ?? '', source),
    timeLimit: parseNumber('TLE', attributes.get('TLE')) ?? defaults?.timeSeconds,
    memoryLimit: parseNumber('MLE', attributes.get('MLE')) ?? defaults?.memoryMib,
    error: attributes.get('ERROR'),
  };
}

function listBuilds({ workspace, config, environments }: Library, { path, language }: Candidate): SourceFile[] {
  const key = config.unsupportedKeys.get(language?.id === 'cpp' ? 'cpp' : extensionOf(path));
  if (key !== undefined) throw new UnsupportedError(`${key} in ${displayPath(config.path ?? '')} is not supported`);
  if (!language)
    throw new UnsupportedError(
      `no language has the extension .${extensionOf(path)}. A configuration file can add one.`,
    );
  resolveSourceFile(path, workspace.languages, language.id);
  return environments.list(language).map((environment) => ({ ...environment, path }));
}

/** Throws a `UsageError` or a `JudgeError` if the source is a test that can't be judged. */
export async function planTest(library: Library, candidate: Candidate): Promise<Plan> {
  const { path, comments, macros, needsPreprocessor, fault } = candidate;
  if (fault !== undefined) throw new UsageError(fault);
  const written = new Map([...macros, ...comments]);
  if (!needsPreprocessor && listTargets(written).length === 0) return { kind: 'none' };
  if ((needsPreprocessor ? comments : written).has('IGNORE')) return { kind: 'skip', reason: 'it has IGNORE' };
  const builds = await Promise.all(
    listBuilds(library, candidate).map(async (file) => {
      const defined = needsPreprocessor ? await preprocessMacros(library.workspace, file, macros) : macros;
      const attributes = new Map([...defined, ...comments]);
      return { file, attributes, ignore: findIgnore(attributes, file) };
    }),
  );
  const tests = builds.filter(({ attributes }) => listTargets(attributes).length > 0);
  const wanted = tests.filter(({ ignore }) => ignore === undefined);
  const [target, ...others] = wanted.map(({ attributes }) => readTarget(library, path, attributes));
  if (!target) return tests[0] ? { kind: 'skip', reason: `it has ${tests[0].ignore ?? ''}` } : { kind: 'none' };
  if (others.some((other) => JSON.stringify(other) !== JSON.stringify(target)))
    throw new UnsupportedError('a PROBLEM or an ERROR that depends on the compiler is not supported');
  return { kind: 'judge', target, files: wanted.map(({ file }) => file) };
}
