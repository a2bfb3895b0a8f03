/**
 * An admin's edits of a problem. They are a layer above the server's copy, which stays as it was uploaded. The layer is
 * a zip, so it is stored, backed up and sent to workers as a copy is. Its programs only ever run in the sandbox.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Problem, TextFile } from '../../problem/problem.js';
import { listTexts } from '../../problem/texts.js';
import { unpackArchive } from '../../readers/archive.js';
import { listSolutions } from '../../readers/icpc/solutions.js';
import { applyOverrides } from '../../readers/overrides.js';
import { type AddedTest, addTest } from './added-tests.js';

export const EDITS_NAME = 'edits.json';
export const STATEMENT_FOLDER = 'statement';

export interface EditedProgram {
  readonly language: string;
  readonly source: string;
  /** Its file's name in the layer. */
  readonly file: string;
}

export interface Edits {
  /** The problem was made on the server, so its copy holds only its tests. */
  readonly isMadeHere?: boolean | undefined;
  /** By language code, like `statements`. */
  readonly names?: Readonly<Record<string, string>> | undefined;
  readonly statements?: Readonly<Record<string, string>> | undefined;
  /** The names of the files in the layer's statement folder, besides the statements. */
  readonly images?: readonly string[] | undefined;
  readonly timeLimit?: number | undefined;
  readonly memoryLimit?: number | undefined;
  /** The names of the stored tests that are samples. */
  readonly samples?: readonly string[] | undefined;
  readonly tolerance?: number | undefined;
  readonly check?: EditedProgram | undefined;
  readonly solution?: EditedProgram | undefined;
  readonly tests?: readonly AddedTest[] | undefined;
}

export interface EditLayer {
  /** Where it is unpacked. */
  readonly folder: string;
  readonly edits: Edits;
}

export interface Layers {
  /** The problem as its copy describes it. */
  readonly original: Problem;
  readonly layer: EditLayer | undefined;
}

export function getStatementName(language: string): string {
  return `${STATEMENT_FOLDER}/problem.${language}.md`;
}

export async function loadEditLayer(zip: string | undefined): Promise<EditLayer | undefined> {
  if (zip === undefined) return undefined;
  const folder = await unpackArchive(zip);
  return { folder, edits: JSON.parse(readFileSync(join(folder, EDITS_NAME), 'utf8')) as Edits };
}

function replaceTexts(problem: Problem, { folder, edits: { names, statements } }: EditLayer): Problem {
  const named = { ...problem, names: { ...problem.names, ...names } };
  if (!statements) return named;
  const edited = Object.keys(statements).map((language): TextFile => ({
    language,
    kind: 'markdown',
    path: join(folder, getStatementName(language)),
  }));
  const others = listTexts(problem, 'statement').filter(({ language }) => !Object.hasOwn(statements, language));
  const files = { statement: [...edited, ...others], solution: listTexts(problem, 'solution') };
  return { ...named, statements: { ...problem.statements, files } };
}

function chooseSamples(problem: Problem, { edits: { samples } }: EditLayer): Problem {
  if (!samples) return problem;
  const chosen = new Set(samples);
  const marked = problem.tests.stored.map((test) => ({ ...test, isSample: chosen.has(test.name) }));
  // Samples go first, since a failure on one can be shown. In a scoring problem the order decides which tests count.
  const stored = problem.scoring ? marked : marked.toSorted((a, b) => Number(b.isSample) - Number(a.isSample));
  return { ...problem, tests: { ...problem.tests, stored }, statements: { ...problem.statements, samples: undefined } };
}

/** A copy that is updated may stop fitting these edits. Its own checker or interactor then decides. */
function replaceCheck(problem: Problem, { folder, edits: { check, tolerance } }: EditLayer): Problem {
  if (problem.io.kind === 'interactive') return problem;
  if (!check) return problem.check.kind === 'comparison' ? applyOverrides(problem, { tolerance }) : problem;
  const path = join(folder, check.file);
  const dialects = { ...problem.build.dialects, [path]: { language: check.language } };
  // The arguments of single tests are for the checker that this one replaces.
  const dropArguments = <Test extends { settings?: object | undefined }>(test: Test): Test =>
    test.settings ? { ...test, settings: { ...test.settings, checkArguments: undefined } } : test;
  const { stored, scripted } = problem.tests;
  const tests = { ...problem.tests, stored: stored.map(dropArguments), scripted: scripted.map(dropArguments) };
  return applyOverrides({ ...problem, tests, build: { ...problem.build, dialects } }, { check: path });
}

/** It comes last, so that it never takes the place of a solution that computes the problem's answers. */
function addSolution(problem: Problem, { folder, edits: { solution } }: EditLayer): Problem {
  if (!solution) return problem;
  const { file, language } = solution;
  const added = { name: file, path: join(folder, file), language, expectations: [{ permitted: ['AC'] }] } as const;
  return { ...problem, solutions: [...listSolutions(problem), added] };
}

/** The problem as it is shown and judged. `derivedTimeLimit` counts only if the copy gives no limit. */
export function applyEdits({ original, layer }: Layers, derivedTimeLimit: number | undefined): Problem {
  const timeLimit = layer?.edits.timeLimit ?? (original.timing?.isDerived ? derivedTimeLimit : undefined);
  const limited = applyOverrides(original, { timeLimit, memoryLimit: layer?.edits.memoryLimit });
  if (!layer) return limited;
  const sampled = chooseSamples(limited, layer);
  const extended = (layer.edits.tests ?? []).reduce((problem, test) => addTest(problem, test, layer.folder), sampled);
  return [replaceTexts, replaceCheck, addSolution].reduce((problem, apply) => apply(problem, layer), extended);
}
