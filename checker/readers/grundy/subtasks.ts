/** The `subtasks` of problem.yaml, which docs/subtasks.md describes. */
import * as z from 'zod/mini';
import { parseInputCondition } from '../../../generators/notation/input-condition.js';
import { NotationError } from '../../../generators/notation/scanner.js';
import { MAX } from '../../base/limits.js';
import { suggest } from '../../base/suggest.js';
import { closedObject, stringSchema, type YamlFile } from '../../base/yaml-file.js';
import { aggregate, type Group } from '../../problem/scoring.js';
import { requireSoundDependencies } from '../common/dependencies.js';

const MAX_POINTS = 1e6;
const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,59}$/u;
/** In submissions.yaml, these stand for folders of tests. */
const RESERVED_NAMES = ['sample', 'secret'];

const pointsError = `expected a number from 0 to ${MAX_POINTS}`;

function oneOrSeveral(what: string): z.ZodMiniOptional<z.ZodMiniType<string | string[]>> {
  return z.optional(z.union([z.array(stringSchema), stringSchema], { error: `expected a list of ${what}` }));
}

const SUBTASK = closedObject({
  name: z.string({ error: 'expected a name' }),
  points: z.number({ error: pointsError }).check(z.gte(0, pointsError), z.lte(MAX_POINTS, pointsError)),
  where: z.optional(z.string({ error: 'expected a condition, as in n <= 1000' })),
  tests: oneOrSeveral('patterns, as in [paths/*]'),
  scoring: z.optional(z.enum(['all-or-nothing', 'each-test'], { error: 'expected all-or-nothing or each-test' })),
  requires: oneOrSeveral("other subtasks' names"),
});

export const SUBTASKS = z.nullish(
  z.array(SUBTASK, { error: 'expected a list, with "- { name: small, points: 30 }" for each subtask' }),
);

type Subtask = z.infer<typeof SUBTASK>;

function checkCondition(where: string, fault: (message: string) => Error): void {
  try {
    parseInputCondition(where);
  } catch (error) {
    throw error instanceof NotationError ? fault(error.message) : error;
  }
}

function readSubtask(file: YamlFile, all: readonly Subtask[], index: number, hasFormat: boolean): Group {
  const { name, points, where, tests, scoring, requires = [] } = all[index] as Subtask;
  const fault = (key: keyof Subtask, message: string): Error =>
    file.errorAt(['subtasks', index, key], `subtask ${NAME.test(name) ? name : JSON.stringify(name)}: ${message}`);
  const names = all.map((subtask) => subtask.name);
  if (!NAME.test(name)) throw fault('name', 'a name has up to 60 letters, digits, dashes, dots and underscores');
  if (RESERVED_NAMES.includes(name.toLowerCase())) throw fault('name', 'that is the name of a folder of tests');
  if (names.findIndex((other) => other.toLowerCase() === name.toLowerCase()) < index)
    throw fault('name', 'an earlier subtask has the same name');
  if (file.hasTagOrAnchor(['subtasks', index, 'where']))
    throw fault('where', 'YAML drops a first word that starts with ! or &. Put the condition in quotes.');
  if (where !== undefined) checkCondition(where, (message) => fault('where', message));
  if (where !== undefined && !hasFormat)
    throw fault('where', 'a condition needs an input.ts that names the values. Add one, or list its "tests".');
  const patterns = tests === undefined ? undefined : [tests].flat();
  if (patterns?.length === 0 || patterns?.includes(''))
    throw fault('tests', 'it needs a pattern. For all the tests, leave out "tests".');
  const required = [...new Set([requires].flat())];
  const unknown = required.find((other) => !names.includes(other));
  if (unknown !== undefined) throw fault('requires', `no subtask is called "${unknown}". ${suggest(unknown, names)}`);
  if (required.includes(name)) throw fault('requires', 'it requires itself');
  return {
    name,
    members: [],
    selection: { where: where?.trim(), patterns },
    aggregation: scoring === 'each-test' ? 'sum' : 'pass-fail',
    maxScore: points,
    requires: required,
  };
}

/** The groups have no members yet, since most tests are still to be generated. */
export function readSubtasks(file: YamlFile, subtasks: readonly Subtask[], hasFormat: boolean): Group {
  const fault = (message: string): Error => file.errorAt(['subtasks'], message);
  if (subtasks.length === 0) throw fault('"subtasks" is empty. For a pass-fail problem, leave it out.');
  if (subtasks.length > MAX.groups) throw fault(`more than the limit of ${MAX.groups} subtasks`);
  const members = subtasks.map((_, index) => readSubtask(file, subtasks, index, hasFormat));
  requireSoundDependencies(members, () => fault('the subtasks require each other in a cycle'));
  const points = subtasks.map((subtask) => subtask.points);
  return { name: '', members, aggregation: 'sum', maxScore: aggregate('sum', points) };
}
