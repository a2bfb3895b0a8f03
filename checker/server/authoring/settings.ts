/** Reads what an admin may change in a problem, and turns their changes into edits. */
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Message, msg } from '../../i18n/message.js';
import { listJudgingCode, type Problem } from '../../problem/problem.js';
import { listGroups, isGroup } from '../../problem/scoring.js';
import { listTexts } from '../../problem/texts.js';
import { detectRoleOfSource } from '../../readers/common/testlib.js';
import { hasReference } from '../../stress/answers.js';
import type { EditableValues, Language, OriginalProblem, ProblemChanges, ProblemProgram } from '../api/index.js';
import { HttpError } from '../base/http-error.js';
import { suggestAmong } from '../base/suggestion.js';
import type { EditedProgram, Edits } from '../judging/edits.js';
import { requireLanguage } from '../judging/require-language.js';
import { awaitsTimeLimit, hasTests, type ServedProblem } from '../library/served-problem.js';
import { listTextFiles, readSource } from '../library/texts.js';
import type { LayerChange } from '../library/write-layer.js';
import { withMentionedImages } from './images.js';

const FIELD_NAMES: Readonly<Record<keyof EditableValues, Message>> = {
  title: msg('the title'),
  statement: msg('the statement'),
  timeLimit: msg('the time limit'),
  memoryLimit: msg('the memory limit'),
  samples: msg('the samples'),
  tolerance: msg('the tolerance'),
  check: msg('the check'),
  solution: msg('the right solution'),
};

/** The languages in which the problem has a title or a statement. The first is the default for edits. */
export function listTextLanguages(problem: Problem): [string, ...string[]] {
  const all = [...Object.keys(problem.names), ...listTexts(problem, 'statement').map(({ language }) => language)];
  const first = all.includes('en') ? 'en' : (all[0] ?? 'en');
  return [first, ...new Set(all.filter((language) => language !== first))];
}

function toProgramView(program: EditedProgram | undefined): ProblemProgram | null {
  return program ? { language: program.language, source: program.source } : null;
}

export function readValues({ problem, original, layer }: ServedProblem, language: string): EditableValues {
  const { statements, timeLimit = null, memoryLimit = null, tolerance = null, check, solution } = layer?.edits ?? {};
  const own = listTextFiles(original, 'statement').find((file) => file.language === language);
  return {
    title: problem.names[language] ?? null,
    statement: statements?.[language] ?? (own?.kind === 'markdown' ? readSource(original, own) : null),
    timeLimit,
    memoryLimit,
    samples: problem.tests.stored.flatMap(({ name, isSample }) => (isSample ? name : [])),
    tolerance,
    check: toProgramView(check),
    solution: toProgramView(solution),
  };
}

export function describeOriginal({ original, timeLimit }: ServedProblem, language: string): OriginalProblem {
  const { limits, scoring, tests, check } = original;
  const [code] = listJudgingCode(original);
  const groups = scoring ? listGroups(scoring).filter(({ members }) => !members.some(isGroup)) : [];
  return {
    timeLimit: awaitsTimeLimit(original) ? timeLimit : limits.timeSeconds,
    memoryLimit: limits.memoryMib,
    statementKind: listTextFiles(original, 'statement').find((file) => file.language === language)?.kind ?? null,
    hasTests: hasTests(original),
    tests: tests.stored.map(({ name }) => name),
    generatesTests: tests.scripted.length + tests.generators.length > 0,
    subtasks: groups.flatMap(({ name, maxScore }) => (maxScore === 0 ? [] : { name, points: maxScore })),
    checker: code ? basename(code.path) : null,
    tolerance:
      check.kind === 'comparison'
        ? (check.comparison.absoluteTolerance ?? check.comparison.relativeTolerance ?? null)
        : null,
    hasSolution: hasReference(original),
  };
}

/** A change that was made from a stale form would undo someone else's. */
function requireUnchanged(current: EditableValues, { was = {}, ...changes }: ProblemChanges): void {
  for (const field of Object.keys(was) as (keyof EditableValues)[]) {
    if ([was[field], changes[field]].some((value) => isDeepStrictEqual(value, current[field]))) continue;
    throw new HttpError(
      409,
      msg('{field} was changed elsewhere meanwhile, so nothing was saved', { field: FIELD_NAMES[field] }),
    );
  }
}

function toEditedProgram(stem: string, program: ProblemProgram, languages: readonly Language[]): EditedProgram {
  const { language, source } = program;
  const { extensions } = requireLanguage(languages, language);
  return { language, source, file: [stem, ...extensions.slice(0, 1)].join('.') };
}

function requireFittingCheck({ original }: ServedProblem, { check, tolerance }: Edits): void {
  if (check && tolerance !== undefined) throw new HttpError(400, 'give a tolerance or a check, not both');
  const [code] = listJudgingCode(original);
  if (code && (tolerance !== undefined || (check && original.io.kind === 'interactive')))
    throw new HttpError(400, msg('{file} decides what is right in this problem', { file: basename(code.path) }));
  if (check && detectRoleOfSource(check.source) !== 'checker') {
    throw new HttpError(
      400,
      "a check must call testlib's registerTestlibCmd, or exit with 42 for a right output and 43 for a wrong one",
    );
  }
}

function requireKnownTests({ original }: ServedProblem, samples: readonly string[]): void {
  const names = original.tests.stored.map(({ name }) => name);
  const known = new Set(names);
  const name = samples.find((one) => !known.has(one));
  if (name !== undefined)
    throw new HttpError(
      400,
      msg('there is no stored test "{name}". {advice}', { name, advice: suggestAmong(name, names) }),
    );
}

/** Undefined keeps the edit, and null removes it. */
function change<Given, Value>(
  old: Value | undefined,
  given: Given | null | undefined,
  convert: (given: Given) => Value,
): Value | undefined {
  if (given === undefined) return old;
  return given === null ? undefined : convert(given);
}

function changeText(old: Edits['names'], language: string, text: string | null | undefined): Edits['names'] {
  if (text === undefined) return old;
  const others = Object.entries(old ?? {}).filter(([other]) => other !== language);
  return Object.fromEntries(text === null || text.trim() === '' ? others : [...others, [language, text]]);
}

export function planEdit(served: ServedProblem, changes: ProblemChanges, languages: readonly Language[]): LayerChange {
  const language = changes.language ?? listTextLanguages(served.problem)[0];
  requireUnchanged(readValues(served, language), changes);
  requireKnownTests(served, changes.samples ?? []);
  const old = served.layer?.edits ?? {};
  const edits: Edits = {
    ...old,
    names: changeText(old.names, language, changes.title),
    statements: changeText(old.statements, language, changes.statement),
    timeLimit: change(old.timeLimit, changes.timeLimit, Number),
    memoryLimit: change(old.memoryLimit, changes.memoryLimit, Number),
    samples: change(old.samples, changes.samples, (names) => names),
    tolerance: change(old.tolerance, changes.tolerance, Number),
    check: change(old.check, changes.check, (program) => toEditedProgram('check', program, languages)),
    solution: change(old.solution, changes.solution, (program) => toEditedProgram('solution', program, languages)),
  };
  if ((changes.check ?? changes.tolerance ?? null) !== null) requireFittingCheck(served, edits);
  return changes.statement ? withMentionedImages(served, { edits }) : { edits };
}
