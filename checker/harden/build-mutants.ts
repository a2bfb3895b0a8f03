/** Builds a solution's mutants: most of them in one schema, and the likeliest of the others one by one. */
import { join } from 'node:path';
import { UsageError } from '../base/errors.js';
import { KIB } from '../base/limits.js';
import { extensionOf, tryStat } from '../base/paths.js';
import { listMutations, type MutableSource, parseMutable } from '../mutate/mutate.js';
import { applyEdits, type Mutation } from '../mutate/mutation.js';
import { fitsSchema, type Schema, writeSchema } from '../mutate/schema.js';
import type { Grammar } from '../mutate/syntax-tree.js';
import { build } from '../program/build.js';
import { CompileError } from '../program/compile.js';
import { readSource } from '../program/find-imports.js';
import { listFilesBelow } from '../program/folder-sources.js';
import { addFlags } from '../program/language.js';
import type { Program } from '../program/launch.js';
import type { SourceFile } from '../program/source-file.js';
import { createSubmissionBuildOptions } from '../run/build-submission.js';
import type { ProblemTools } from '../tools/problem-tools.js';

const MAX_SOURCE_KIB = 128;
const MAX_OWN_BUILDS = 8;
/** A schema that does not compile is compiled again without the mutants that the errors name, or else in halves. */
const MAX_SCHEMA_BUILDS = 12;
const COMPILE_TIME_FACTOR = 4;
const DIAGNOSTIC =
  /^([^:\n]+):(\d+):(?:\d+:)? +(?:error|(?:recursively )?required from|note: in (?:expansion|instantiation))/gm;
const GRAMMARS: Readonly<Record<string, Grammar>> = { c: 'cpp', java: 'java', python: 'python' };

/** A program that holds some mutants. */
export interface MutantBuild {
  readonly program: Program;
  /** In the order of their numbers, if it is a schema. */
  readonly mutations: readonly Mutation[];
  readonly isSchema: boolean;
}

export function findGrammar({ language }: SourceFile): Grammar | undefined {
  return GRAMMARS[language.imports ?? ''];
}

/** The file to mutate. Of a folder, that is its longest source. */
export function findMutableFile({ path, language }: SourceFile): string {
  if (!tryStat(path)?.isDirectory()) return path;
  const sources = listFilesBelow(path).filter((name) => language.extensions.includes(extensionOf(name)));
  const measure = (name: string): number => tryStat(join(path, name))?.size ?? 0;
  return join(path, sources.sort((a, b) => measure(b) - measure(a))[0] ?? '');
}

export class MutantBuilder {
  #schemaBuilds = 0;

  private constructor(
    private readonly tools: ProblemTools,
    private readonly file: SourceFile,
    /** The mutable file, as `SourceFile.rewrite` is given it. */
    private readonly original: string,
    private readonly source: MutableSource,
  ) {}

  /** Throws a `UsageError` if the source is too large or too deep to mutate. */
  static async open(tools: ProblemTools, file: SourceFile, grammar: Grammar): Promise<MutantBuilder> {
    const original = readSource(findMutableFile(file), file.language).toString('latin1');
    if (original.length > MAX_SOURCE_KIB * KIB) throw new UsageError(`it is larger than ${MAX_SOURCE_KIB} KiB`);
    const text = Buffer.from(file.rewrite?.(original) ?? original, 'latin1').toString();
    return new MutantBuilder(tools, file, original, await parseMutable(text, grammar));
  }

  /** Builds the likeliest mutants. Those that do not compile are left out. */
  async build(maxCount: number): Promise<MutantBuild[]> {
    const { source } = this;
    const all = listMutations(source);
    const own = all.filter((mutation) => !fitsSchema(source, mutation)).slice(0, MAX_OWN_BUILDS);
    const chosen = all.filter((one) => own.includes(one) || fitsSchema(source, one)).slice(0, maxCount);
    const builds = await Promise.all([
      this.buildSchemas(chosen.filter((mutation) => !own.includes(mutation))),
      ...chosen.filter((mutation) => own.includes(mutation)).map((mutation) => this.buildAlone(mutation)),
    ]);
    return builds.flat();
  }

  async buildSchemas(mutations: readonly Mutation[]): Promise<MutantBuild[]> {
    if (++this.#schemaBuilds > MAX_SCHEMA_BUILDS) return [];
    const schema = writeSchema(this.source, mutations);
    const program = await this.#compile(schema.text);
    if (!(program instanceof CompileError)) return [{ program, mutations: schema.mutations, isSchema: true }];
    const blamed = findBlamed(schema, program.message);
    if (blamed.size > 0) return this.buildSchemas(mutations.filter((mutation) => !blamed.has(mutation)));
    const half = mutations.length >> 1;
    const parts = half > 0 ? [schema.mutations.slice(0, half), schema.mutations.slice(half)] : [];
    return (await Promise.all(parts.map((part) => this.buildSchemas(part)))).flat();
  }

  async buildAlone(mutation: Mutation): Promise<MutantBuild[]> {
    const program = await this.#compile(applyEdits(this.source.root.source, mutation.edits));
    return program instanceof CompileError ? [] : [{ program, mutations: [mutation], isSchema: false }];
  }

  async #compile(text: string): Promise<Program | CompileError> {
    const { tools, file, original } = this;
    const rewrite = (source: string): string =>
      source === original ? Buffer.from(text).toString('latin1') : (file.rewrite?.(source) ?? source);
    const isJava = this.source.variables.grammar === 'java';
    const language = isJava ? addFlags(file.language, ['-Xmaxerrs', '10000']) : file.language;
    const options = createSubmissionBuildOptions(tools, file);
    const compileSeconds = COMPILE_TIME_FACTOR * options.limits.compileSeconds;
    const limits = { ...options.limits, compileSeconds, keepsAllDiagnostics: true };
    try {
      return await build(tools.workspace, { ...file, language, rewrite }, { ...options, limits, codeKib: undefined });
    } catch (error) {
      if (error instanceof CompileError) return error;
      throw error;
    }
  }
}

/** The mutants on the lines that the compiler's errors name, apart from those in its own headers. */
function findBlamed({ byLine }: Schema, message: string): Set<Mutation> {
  const places = [...message.matchAll(DIAGNOSTIC)].filter(([, path]) => !path?.startsWith('/'));
  return new Set(places.flatMap(([, , line]) => byLine.get(Number(line)) ?? []));
}
