/** submissions/: its folders' verdicts, and submissions.yaml. */
import * as z from 'zod/mini';
import { type Entry, findSubfolder, listEntries, naturalKey, sortedBy } from '../../base/listing.js';
import { extensionOf } from '../../base/paths.js';
import { closedObject, stringSchema, YamlFile } from '../../base/yaml-file.js';
import { type Expectation, matchesPattern, PACKAGE_VERDICTS, type Solution } from '../../problem/expectation.js';
import type { Problem } from '../../problem/problem.js';
import { HEADER_EXTENSIONS } from '../../program/imports.js';
import { ignoredKey } from '../grundy/spec.js';
import { detectLanguageId, languageIdFromCode } from './language-codes.js';

const kinds = z.optional(z.array(z.enum(PACKAGE_VERDICTS)));
const REQUIREMENTS = {
  permitted: kinds,
  required: kinds,
  score: z.optional(
    z.union([z.number(), z.tuple([z.number(), z.number()])], { error: 'expected a number, or two in a list' }),
  ),
  message: z.optional(stringSchema),
  use_for_time_limit: z.optional(
    z.union([z.boolean(), z.enum(['lower', 'upper'])], { error: 'expected true, false, lower or upper' }),
  ),
};
const FOR_TESTS = closedObject(REQUIREMENTS);
const FOR_SUBMISSIONS = {
  ...REQUIREMENTS,
  language: z.optional(z.string()),
  entrypoint: z.optional(z.string()),
  authors: ignoredKey,
  model_solution: ignoredKey,
};
const SCHEMA = z.record(z.string(), z.nullable(z.catchall(z.object(FOR_SUBMISSIONS), FOR_TESTS)));

type Requirements = z.infer<typeof FOR_TESTS> & { readonly isPartial?: boolean };
type Rule = Requirements & { readonly language?: string | undefined; readonly entrypoint?: string | undefined };

/** The verdicts that each folder expects. */
const FOLDERS: Readonly<Record<string, Rule>> = {
  accepted: { permitted: ['AC'] },
  partially_accepted: { isPartial: true },
  wrong_answer: { permitted: ['AC', 'WA'], required: ['WA'] },
  time_limit_exceeded: { permitted: ['AC', 'TLE'], required: ['TLE'] },
  run_time_error: { permitted: ['AC', 'RTE'], required: ['RTE'] },
  rejected: { required: ['WA', 'TLE', 'RTE'] },
  brute_force: { permitted: ['AC', 'TLE', 'RTE'], required: ['TLE', 'RTE'] },
};

const LEGACY_FOLDERS: Readonly<Record<string, Rule>> = {
  ...FOLDERS,
  wrong_answer: { ...FOLDERS.wrong_answer, use_for_time_limit: false },
  time_limit_exceeded: { permitted: ['AC', 'WA', 'TLE'], required: ['TLE'] },
  run_time_error: { required: ['RTE'] },
};

export const VERDICT_FOLDERS = Object.keys(FOLDERS);

/** The verdicts that each folder expects, with the strictest first. */
export function listFolderExpectations(isLegacy: boolean): [string, Pick<Expectation, 'permitted' | 'required'>][] {
  const folders = Object.entries(isLegacy ? LEGACY_FOLDERS : FOLDERS).filter(([, { isPartial }]) => !isPartial);
  return isLegacy ? folders.slice(0, 4) : folders;
}

function createExpectation(requirements: Requirements, scope?: string): Expectation {
  const { score, message, use_for_time_limit: use = true, isPartial = false } = requirements;
  const permitted = requirements.permitted ?? (use === 'lower' ? ['AC', 'WA', 'RTE'] : undefined);
  const required = requirements.required ?? (use === 'upper' ? ['TLE'] : undefined);
  const implied = required?.join() === 'TLE' ? 'upper' : permitted?.includes('TLE') === false ? 'lower' : undefined;
  return {
    scope,
    permitted,
    required,
    message,
    isPartial,
    score: typeof score === 'number' ? [score, score] : score,
    bound: use === true ? implied : use || undefined,
  };
}

function readExpectations(rule: Rule): Expectation[] {
  const scopes = Object.entries(rule).filter(([key]) => !(key in FOR_SUBMISSIONS) && key !== 'isPartial');
  return [
    createExpectation(rule),
    ...scopes.map(([scope, requirements]) => createExpectation(requirements as Requirements, scope)),
  ];
}

function readRules(entries: readonly Entry[]): z.infer<typeof SCHEMA> {
  const file = entries.find(({ name }) => name.toLowerCase() === 'submissions.yaml');
  return file ? new YamlFile(file.path).parse(SCHEMA) : {};
}

function matchesSolution(pattern: string, name: string): boolean {
  const spellings = [name, name.replace(/^[^/]*/, (folder) => folder.toLowerCase())];
  return spellings.some((one) => matchesPattern(pattern, one));
}

/** The keys of submissions.yaml that match no submission. One that sets a folder's verdicts need not. */
export function listIdleKeys({ folder }: Problem, solutions: readonly Solution[]): string[] {
  return Object.keys(readRules(listEntries(findSubfolder(folder, 'submissions')))).filter(
    (key) => !VERDICT_FOLDERS.includes(key) && !solutions.some(({ name }) => matchesSolution(key, name)),
  );
}

/** A problem's own submissions. Only a package's are listed as it is read, so judging never depends on the others. */
export function listSolutions({ solutions, folder }: Problem): readonly Solution[] {
  return solutions ?? readSolutions(folder);
}

/** The submissions of the problem in `folder`, the accepted ones first. */
export function readSolutions(folder: string, isLegacy = false): Solution[] {
  const entries = listEntries(findSubfolder(folder, 'submissions'));
  const rules = new Map(Object.entries(isLegacy ? LEGACY_FOLDERS : FOLDERS));
  for (const [pattern, rule] of Object.entries(readRules(entries)))
    rules.set(pattern, { ...rules.get(pattern), ...rule });
  const rank = (name: string): number => VERDICT_FOLDERS.indexOf(name.toLowerCase()) + 1 || VERDICT_FOLDERS.length + 1;
  const groups = sortedBy(
    entries.filter(({ isFolder }) => isFolder),
    ({ name }) => `${rank(name)}${name}`,
  );
  return groups.flatMap((group) => {
    const programs = listEntries(group.path).filter(({ name }) => !HEADER_EXTENSIONS.includes(extensionOf(name)));
    return sortedBy(programs, ({ name }) => naturalKey(name)).map(({ name, path }) => {
      const own = [...rules].flatMap(([pattern, rule]) =>
        matchesSolution(pattern, `${group.name}/${name}`) ? rule : [],
      );
      const code = own.findLast(({ language }) => language)?.language;
      return {
        name: `${group.name}/${name}`,
        path,
        language: code === undefined ? detectLanguageId(path) : languageIdFromCode(code),
        entry: own.findLast(({ entrypoint }) => entrypoint)?.entrypoint,
        expectations: own.flatMap(readExpectations),
      };
    });
  });
}
