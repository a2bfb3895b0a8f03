import { posix } from 'node:path';
import { readTestFile } from '../base/test-file.js';
import { toYaml } from '../base/yaml-file.js';
import { digestContent } from '../cache/cache.js';
import type { Problem } from '../problem/problem.js';
import type { Test } from '../problem/tests.js';
import { formatTestNotes } from '../readers/common/test-notes.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Draft } from './draft.js';
import type { TestFolder } from './layout.js';
import { listValidatorArguments } from './metadata.js';
import { getOwnArguments, getSubtaskArguments, toLegacyFlags, type ValidatorArguments } from './validator-arguments.js';

const ARGUMENTS_NOTE = "Some tests' arguments for the input validators are left out, since the format can't hold them.";

/** The input validators' arguments, unless they differ among the folder's tests. */
function findSharedArguments(
  problem: Problem,
  { tests }: TestFolder,
): { args: ValidatorArguments | undefined } | undefined {
  const all = Array.from(tests.values(), ({ settings }) => getOwnArguments(problem, settings));
  return new Set(all.map((args) => JSON.stringify(args))).size > 1 ? undefined : { args: all[0] };
}

/** Returns false if each test must give its own arguments for the input validators. */
function addSettings(draft: Draft, problem: Problem, folder: TestFolder): boolean {
  const { path, tests, group } = folder;
  const shared = findSharedArguments(problem, folder);
  const args = getSubtaskArguments(problem, group, draft.format) ?? shared?.args;
  const isLegacy = draft.format === 'legacy';
  const flags = args && toLegacyFlags(args);
  if (isLegacy && (!shared || (args && flags === undefined)) && !draft.notes.includes(ARGUMENTS_NOTE))
    draft.notes.push(ARGUMENTS_NOTE);
  // In 2025-09 a group inherits nothing from data/secret.
  const checkArguments = tests.size > 0 ? listValidatorArguments(problem) : [];
  const settings = isLegacy
    ? { ...folder.settings, input_validator_flags: flags }
    : {
        ...folder.settings,
        input_validator_args: args,
        output_validator_args: checkArguments.length > 0 ? checkArguments : undefined,
      };
  if (Object.values(settings).some((value) => value !== undefined))
    draft.add(posix.join('data', path, isLegacy ? 'testdata.yaml' : 'test_group.yaml'), toYaml(settings));
  return shared !== undefined;
}

/** Returns the size of the largest answer. In a scored package, a test that several groups have is a link. */
export function addTests(
  draft: Draft,
  tools: ProblemTools,
  problem: Problem,
  folders: readonly TestFolder[],
  fixedInputs: ReadonlyMap<Test, Buffer>,
): number {
  const { scratch } = tools.workspace.cache;
  const { io, scoring } = problem;
  // interact.ts is given no answer file, and BAPCtools requires an interactive problem's answer files to be empty.
  const usesAnswers = !(io.kind === 'interactive' && io.interactor.kind === 'module');
  const originals = new Map<string, string>();
  let largestAnswer = 0;

  const addFiles = (stem: string, test: Test): void => {
    const input = fixedInputs.get(test) ?? readTestFile(test.input, scratch);
    const answer = readTestFile(test.answer, scratch);
    const key = scoring ? digestContent(input) + digestContent(answer) : stem;
    const original = originals.get(key);
    if (original === undefined) {
      originals.set(key, stem);
      draft.add(`${stem}.in`, input);
      draft.add(`${stem}.ans`, usesAnswers ? answer : '');
    } else for (const extension of ['.in', '.ans']) draft.link(stem + extension, original + extension);
    scratch.release(input, answer);
    largestAnswer = Math.max(largestAnswer, answer.length);
  };

  for (const folder of folders) {
    const sharesArguments = addSettings(draft, problem, folder);
    for (const [name, test] of folder.tests) {
      const stem = `data/${folder.path}/${name}`;
      addFiles(stem, test);
      const keys = sharesArguments ? {} : { input_validator_args: getOwnArguments(problem, test.settings) };
      for (const [extension, text] of formatTestNotes(test, draft.format === 'legacy' ? 'legacy' : 'package', keys))
        draft.add(`${stem}.${extension}`, text);
    }
  }
  return largestAnswer;
}
