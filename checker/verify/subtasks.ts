import type { Approach } from '../../generators/notation/match-input.js';
import { describeSubtaskFaults, type FilledSubtask } from '../testset/subtasks.js';
import type { AuditContext } from './audit-context.js';
import { type Audit, limitFindings, warning } from './verification.js';

/** Tests that stay well inside a subtask's bounds let a solution score that is too slow or too narrow for them. */
function describeUnreachedBounds({ subtask, tests }: FilledSubtask): string[] {
  const nearest = new Map<string, Approach>();
  for (const approach of tests.flatMap(({ match }) => match?.approaches ?? [])) {
    if (approach.gap < (nearest.get(approach.bound)?.gap ?? Infinity)) nearest.set(approach.bound, approach);
  }
  return [...nearest.values()]
    .filter(({ gap }) => gap > 0)
    .map(({ bound, gap, nearest: value }) => {
      const distance = value === undefined ? `is off by ${gap}` : `has ${value}`;
      return `no test of subtask ${subtask.name} reaches its bound ${bound}; the nearest ${distance}`;
    });
}

function describeWeaknesses(filled: FilledSubtask, all: readonly FilledSubtask[]): string[] {
  const { subtask, tests } = filled;
  const hasSameTests = (other: FilledSubtask): boolean =>
    other.subtask.aggregation === subtask.aggregation &&
    other.subtask.requires?.join() === subtask.requires?.join() &&
    other.tests.length === tests.length &&
    other.tests.every(({ test }, index) => test === tests[index]?.test);
  const twin = all.slice(0, all.indexOf(filled)).find(hasSameTests);
  if (tests.length === 0) return [];
  const hasOnlySamples = subtask.maxScore !== 0 && tests.every(({ test }) => test.isSample);
  return [
    ...(hasOnlySamples ? [`subtask ${subtask.name} has only samples`] : []),
    ...(twin ? [`subtask ${subtask.name} has the same tests as ${twin.subtask.name}`] : []),
    ...describeUnreachedBounds(filled),
  ];
}

/** Only a Grundy folder has this audit. A package lists the tests of its groups itself. */
export function auditSubtasks({ testSet: { tests, subtasks = [] } }: AuditContext): Promise<Audit | undefined> {
  if (subtasks.length === 0) return Promise.resolve(undefined);
  const selected = new Set(subtasks.flatMap((filled) => filled.tests.map(({ test }) => test.name)));
  const unscored = tests.filter(({ name, isSample }) => !isSample && !selected.has(name));
  const messages = subtasks.flatMap((filled) => [
    ...describeSubtaskFaults(filled, tests),
    ...describeWeaknesses(filled, subtasks),
  ]);
  const findings = [
    ...messages.map(warning),
    ...limitFindings(unscored.map(({ name }) => warning(`test ${name} is in no subtask, so it counts for no points`))),
  ];
  const counts = subtasks.map((filled) => `${filled.tests.length} in ${filled.subtask.name}`);
  return Promise.resolve({ name: 'subtasks', scope: `of ${tests.length} tests, ${counts.join(', ')}`, findings });
}
