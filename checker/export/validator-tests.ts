/** Exports the inputs and outputs that are known to be invalid, and the outputs that are known to be valid. */
import { statSync } from 'node:fs';
import type { Content } from '../base/content.js';
import { withFileErrors } from '../base/paths.js';
import { normalizeText } from '../base/test-file.js';
import { chooseUnusedName } from '../base/unused-name.js';
import type { Problem } from '../problem/problem.js';
import type { ValidatorTest } from '../problem/tests.js';
import { formatComparison } from '../readers/common/comparison-options.js';
import { formatTestNotes } from '../readers/common/test-notes.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { type Draft, sanitizeName } from './draft.js';
import { listValidatorArguments } from './metadata.js';
import { getOwnArguments } from './validator-arguments.js';

/** The format has no place for an input that is only valid. A sample is checked as a test. */
function chooseFolder({ name, checked, isValid }: ValidatorTest): string | undefined {
  if (name.startsWith('sample/') || (isValid && !checked)) return undefined;
  return checked ? (isValid ? 'valid_output' : 'invalid_output') : 'invalid_input';
}

/** An ICPC package's test may have its own. Polygon's only tell the checker a group, which it does not read. */
function listCheckArguments(problem: Problem, { settings }: ValidatorTest): readonly string[] {
  if (problem.origin.format !== 'icpc') return listValidatorArguments(problem);
  return settings?.checkArguments ?? formatComparison(settings?.comparison ?? {});
}

export function addValidatorTests(draft: Draft, { workspace }: ProblemTools, problem: Problem): void {
  const tests = problem.validation.tests.filter(chooseFolder);
  if (tests.length > 0 && draft.format === 'legacy') {
    draft.notes.push('The tests of its validators are left out, since the legacy format has no folder for them.');
    return;
  }
  // An input or an output may be invalid for its very line ends or encoding.
  const raw = (path: string): Content => ({ path, length: withFileErrors(path, () => statSync(path)).size });
  const text = (path: string): Content => normalizeText(raw(path), workspace.cache.scratch);
  const stems = new Set<string>();
  for (const test of tests) {
    const { name, input, checked, isValid, isText, settings } = test;
    const plain = `data/${chooseFolder(test)}/${sanitizeName(name.replace(/^\w+\//, '').replaceAll('.', '_'))}`;
    const stem = chooseUnusedName(plain, (other) => stems.has(other));
    stems.add(stem);
    draft.add(`${stem}.in`, (checked ?? isText) ? text(input) : raw(input));
    if (checked) {
      draft.add(`${stem}.ans`, text(checked.answer));
      draft.add(`${stem}.out`, isValid ? text(checked.output) : raw(checked.output));
    }
    const checkArguments = checked ? listCheckArguments(problem, test) : [];
    const keys = {
      input_validator_args: getOwnArguments(problem, settings),
      output_validator_args: checkArguments.length > 0 ? checkArguments : undefined,
    };
    for (const [extension, yaml] of formatTestNotes({}, 'package', keys)) draft.add(`${stem}.${extension}`, yaml);
  }
}
