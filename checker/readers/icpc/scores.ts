/** The scoring rules of the format since 2023-07. */
import { UsageError } from '../../base/errors.js';
import { displayPath } from '../../base/paths.js';
import { suggest } from '../../base/suggest.js';
import type { Group, TestScoring } from '../../problem/scoring.js';
import { type DataFolder, isFolder, listTestsBelow } from './data-tree.js';

const FULL_SCORE = 100;

function listTestNames(folder: DataFolder | undefined): string[] {
  return listTestsBelow(folder).flatMap(({ name, files }) => (files.has('in') ? name : []));
}

function chooseTestScoring({ aggregation, maxScore, members }: Group): TestScoring {
  if (aggregation === 'pass-fail') return { accepted: null, checkerScore: 'forbidden' };
  if (maxScore === null) return { accepted: null, checkerScore: 'free', min: 0 };
  return { accepted: aggregation === 'sum' ? maxScore / members.length : maxScore, checkerScore: 'bounded' };
}

/** The tree of groups. */
export function readScoring(sample: DataFolder | undefined, secret: DataFolder): Group {
  const earlier = ['sample'];
  const readGroup = (folder: DataFolder, mustBeBounded: boolean): Group => {
    const fault = (message: string): Error => new UsageError(`${displayPath(folder.path)}: ${message}`);
    const { max_score, score_aggregation, require_pass, scoring } = folder.own ?? {};
    const declaredMax = max_score ?? scoring?.score ?? (folder === secret ? FULL_SCORE : 'unbounded');
    const aggregation = score_aggregation ?? scoring?.aggregation ?? (folder === secret ? 'sum' : 'pass-fail');
    if (declaredMax === 'unbounded' && (mustBeBounded || aggregation === 'pass-fail'))
      throw fault('its test_group.yaml must give a number as max_score');
    const requires = require_pass ?? scoring?.require_pass ?? scoring?.['require-pass'] ?? [];
    const unknown = requires.find((name) => !earlier.includes(name));
    if (unknown !== undefined)
      throw fault(`require_pass names no earlier group "${unknown}". ${suggest(unknown, earlier)}`);
    const tests = listTestNames(folder);
    if (tests.length === 0) throw fault('a test group with no tests');

    const groups = folder.members.filter(isFolder).filter(({ own }) => own);
    if (groups.length > 0 && groups.flatMap(listTestNames).length < tests.length)
      throw fault('it has test groups, so all its tests must lie in folders with a test_group.yaml');
    const members = groups.length > 0 ? groups.map((inner) => readGroup(inner, declaredMax !== 'unbounded')) : tests;
    const group = {
      name: folder.name,
      members,
      aggregation,
      maxScore: declaredMax === 'unbounded' ? null : declaredMax,
      requires,
    };
    earlier.push(folder.name);
    return groups.length > 0 ? group : { ...group, testScoring: chooseTestScoring(group) };
  };
  const samples: Group = {
    name: 'sample',
    members: listTestNames(sample),
    aggregation: 'pass-fail',
    maxScore: 0,
    testScoring: { accepted: null, checkerScore: 'ignored' },
  };
  const scored = readGroup(secret, false);
  return { name: '', members: [samples, scored], aggregation: 'sum', maxScore: scored.maxScore };
}
