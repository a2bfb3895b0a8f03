import { existsSync, readFileSync, statSync, chmodSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { FORMATS } from '../../../checker/export/formats.js';
import { loadProblem } from '../../../checker/index.js';
import { Scorer } from '../../../checker/judge/scorer.js';
import { withWorkspace } from '../../../checker/program/workspace.js';
import type { TestResult } from '../../../checker/run/result.js';
import { resolveTestSet } from '../../../checker/testset/test-set.js';
import { ProblemTools } from '../../../checker/tools/problem-tools.js';
import { exported } from '../../support/export.js';
import { type Files, folderWith } from '../../support/files.js';
import { grundy } from '../../support/grundy.js';
import { data, icpcPackage, LEGACY, NEW, verified } from '../../support/packages.js';
import { numbered, polygonPackage } from '../../support/polygon.js';
import { cSource, echoTests } from '../../support/programs.js';
import { problemWithSubtasks, THREE_SUBTASKS, wrongIf } from '../../support/subtasks.js';
import { AWARDS } from '../../support/testlib.js';

/** The score for every set of inputs that a submission could fail. */
async function listAllScores(folder: string) {
  return withWorkspace({}, [folder], async (workspace) => {
    const tools = new ProblemTools(workspace, await loadProblem(folder));
    const testSet = await resolveTestSet(tools);
    const inputs = testSet.tests.map(({ input }) => readFileSync(input, 'utf8'));
    const distinct = [...new Set(inputs)].sort();
    const scores = [];
    for (let failed = 0; failed < 2 ** distinct.length; failed++) {
      const scorer = new Scorer(tools, testSet);
      for (const [index, { name, scoring }] of testSet.tests.entries()) {
        const fails = (failed >> distinct.indexOf(inputs[index])) & 1;
        const result = { name, verdict: fails ? 'WA' : 'AC', score: fails ? 0 : (scoring?.accepted ?? 0) };
        await scorer.record(name, result as TestResult);
      }
      scores.push(Number(scorer.computeTotals('WA').score.toFixed(6)));
    }
    return scores;
  });
}

const GROUPS = data({
  'sample/1': 1,
  'secret/a/1': 2,
  'secret/a/2': 3,
  'secret/b/1': 3,
  'secret/b/2': 4,
  'secret/b/3': 5,
});

function legacyPackage(changes: Record<string, string> = {}, files: Files = {}) {
  const settings = {
    '': 'on_reject: continue\ngrader_flags: ignore_sample',
    'sample/': 'accept_score: 0\ngrader_flags: min',
    'secret/': 'on_reject: continue\ngrader_flags: accept_if_any_accepted',
    'secret/a/': 'on_reject: break\naccept_score: 40\ngrader_flags: min\ninput_validator_flags: max=3',
    'secret/b/': 'accept_score: 20',
    ...changes,
  };
  const yaml = Object.entries(settings).map(([path, text]) => [`data/${path}testdata.yaml`, text]);
  return icpcPackage(`${LEGACY}type: scoring`, GROUPS, Object.fromEntries(yaml), files);
}

const POLYGON_GROUPS = `<groups><group name="0" points-policy="each-test"/><group name="1" points-policy="each-test"/>
  <group name="2" points-policy="complete-group"><dependencies><dependency group="0"/><dependency group="1"/>
  </dependencies></group></groups>`;
const POLYGON_TESTS = ['0:0" sample="true', '1:10', '1:10', '1:30', '2:50', '2:0'].map((word) =>
  word.replace(/(\d):(.*)/, 'group="$1" points="$2"'),
);

function polygonWith(files: Files = {}) {
  return polygonPackage({ tests: POLYGON_TESTS, testset: POLYGON_GROUPS }, numbered(1, 2, 3, 4, 5, 6), files);
}

const PROBLEMS: Record<string, () => string> = {
  'three subtasks': () => problemWithSubtasks(THREE_SUBTASKS),
  'shares, and requirements of later subtasks': () =>
    problemWithSubtasks([
      'name: last, points: 1, tests: "1000", requires: each',
      'name: each, points: 10, where: n <= 20, scoring: each-test, requires: [偶数]',
      'name: 偶数, points: 100, tests: even',
    ]),
  "a legacy package's groups": () => legacyPackage(),
  'a legacy package whose samples must pass': () => legacyPackage({ '': 'on_reject: break' }),
  "a 2025-09 package's groups": () =>
    icpcPackage(`${NEW}type: scoring`, GROUPS, {
      'data/secret/a/test_group.yaml': 'max_score: 40\nrequire_pass: sample',
      'data/secret/b/test_group.yaml': 'max_score: 60\nscore_aggregation: sum\nrequire_pass: secret/a',
    }),
  'a package with no groups': () => icpcPackage(`${NEW}type: scoring`, data({ 'secret/1': 1, 'secret/2': 2 })),
  "Hydro's subtasks": () =>
    folderWith({
      ...echoTests(1, 2, 3, 4),
      'config.yaml': `checker_type: testlib\nchecker: wcmp\nsubtasks:
        - { id: 1, score: 31, type: sum, cases: [{ input: 1.in, output: 1.ans }, { input: 2.in, output: 2.ans }] }
        - { id: 2, score: 69, if: [1], cases: [{ input: 3.in, output: 3.ans }, { input: 4.in, output: 4.ans }] }`,
    }),
  "Polygon's points": () => polygonWith(),
};

describe.for(FORMATS)('in %s', (format) => {
  test.for(Object.keys(PROBLEMS))('%s: every set of failed tests keeps its score', async (name) => {
    const problem = PROBLEMS[name]();
    const scores = await listAllScores(problem);
    expect(new Set(scores).size).toBeGreaterThan(2);
    expect(await listAllScores((await exported(problem, '--format', format)).folder)).toEqual(scores);
  });

  test('the package passes verify with the expected scores, and keeps its attachments', async () => {
    const problem = problemWithSubtasks(THREE_SUBTASKS.slice(1), {
      'attachments/tool.sh': '#!/bin/sh\n',
      'submissions/accepted/a.c': wrongIf('0'),
      'submissions/partially_accepted/a.c': wrongIf('n == 5'),
      'submissions/wrong_answer/a.c': wrongIf('n == 1000'),
      'submissions/wrong_answer/none.c': wrongIf('1'),
      'submissions/submissions.yaml':
        'partially_accepted: { score: 20, even: { permitted: [AC], score: 20 }, secret/5: { required: [WA] } }',
    });
    chmodSync(join(problem, 'attachments/tool.sh'), 0o700);
    const { folder, text } = await exported(problem, '--format', format);
    const { ok, submissions } = await verified(folder);
    const isLegacy = format === 'legacy';
    expect([ok, submissions.map(({ name, result }) => `${name} ${result.score}`).sort()]).toEqual([
      true,
      isLegacy
        ? ['accepted/a.c 70', 'partially_accepted/a-c 20', 'partially_accepted/a.c 20', 'wrong_answer/none.c 0']
        : ['accepted/a.c 70', 'rejected/a.c 20', 'wrong_answer/a.c 20', 'wrong_answer/none.c 0'],
    ]);
    expect(parse(text('submissions/submissions.yaml'))[`${isLegacy ? 'partially_accepted' : 'rejected'}/a.c`]).toEqual({
      score: 20,
      'secret/even': { permitted: ['AC'], score: 20 },
      'secret/full/2-*': { required: ['WA'] },
    });
    expect(statSync(join(folder, 'attachments/tool.sh')).mode & 0o777).toBe(0o755);
  });

  test("a group's validator arguments are kept, and check a subtask's condition", async () => {
    const { folder } = await exported(legacyPackage(), '--format', format);
    const kept = (await loadProblem(folder)).tests.stored.map(({ settings }) => String(settings?.validatorArguments));
    expect(kept).toEqual(['', 'max=3', 'max=3', '', '', '']);

    const own = await exported(problemWithSubtasks(THREE_SUBTASKS), '--format', format);
    const run = join(own.folder, 'input_validators/format/run');
    const statusOf = async (...args: string[]) => (await execa(run, args, { input: '11\n', reject: false })).exitCode;
    const small = (await loadProblem(own.folder)).tests.stored.find(({ name }) => name.includes('small'));
    expect([await statusOf(), await statusOf(...(small?.settings?.validatorArguments as string[]))]).toEqual([42, 43]);
  });
});

test('inputs with a loose ending, which verify allows, are valid in the package', async () => {
  const problem = problemWithSubtasks(['name: all, points: 1'], {
    'data/sample/1.in': '1',
    'data/secret/5.in': '5\n\n',
  });
  const { text } = await exported(problem);
  expect([text('data/sample/1.in'), text('data/secret/all/2-5.in')]).toEqual(['1\n', '5\n']);
});

test('attachments whose names have one allowed form are numbered', async () => {
  const problem = problemWithSubtasks(['name: all, points: 1'], {
    'attachments/a b.txt': 'space',
    'attachments/a-b.txt': 'dash',
    'attachments/工具.zip': 'tool',
  });
  const { text } = await exported(problem);
  expect([text('attachments/a-b.txt'), text('attachments/a-b-2.txt'), text('attachments/_.zip')]).toEqual([
    'dash',
    'space',
    'tool',
  ]);
});

test('invalid tests are kept byte for byte, where the format has a place for them', async () => {
  const problem = problemWithSubtasks(['name: all, points: 1'], {
    'data/invalid_input/crlf.in': '1\r\n',
    'data/invalid_output/other.in': '1\n',
    'data/invalid_output/other.ans': '1\n',
    'data/invalid_output/other.out': '2\n',
  });
  const { folder, text } = await exported(problem);
  expect(text('data/invalid_input/crlf.in')).toBe('1\r\n');
  const names = (await loadProblem(folder)).validation.tests.map(({ name }) => name);
  expect(names).toEqual(['invalid_input/crlf', 'invalid_output/other', 'sample/1']);
  expect((await exported(problem, '--format', 'legacy')).stderr).toContain('tests of its validators are left out');
});

test.for<[string, () => string]>([
  ['an empty subtask, none,', () => problemWithSubtasks(['name: none, points: 1, where: n == 999'])],
  ['a test in no subtask, secret/1000,', () => problemWithSubtasks(THREE_SUBTASKS.slice(0, 2))],
  ['0.5 points for half', () => problemWithSubtasks(['name: half, points: 0.5'])],
  ['scores from its checker', () => polygonWith({ 'files/check.c': AWARDS })],
  ['points for a failed test in secret/b', () => legacyPackage({ 'secret/b/': 'reject_score: 1' })],
  ['points up to the first failed test in secret/b', () => legacyPackage({ 'secret/b/': 'on_reject: break' })],
  ['points for its samples', () => legacyPackage({ '': 'on_reject: continue', 'sample/': 'accept_score: 1' })],
  [
    'a grader that gives no points after any failed test in secret',
    () => legacyPackage({ 'secret/': 'grader_flags: sum' }),
  ],
  [
    'a custom grader in secret/b',
    () => legacyPackage({ 'secret/b/': 'grading: custom' }, { 'graders/a.c': cSource('') }),
  ],
])('a problem with %s is refused by name', async ([feature, create]) => {
  const out = join(folderWith(), 'package');
  expect(await grundy(['export', create(), '--out', out])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(`a problem with ${feature} can't be exported`),
  });
  expect(existsSync(out)).toBe(false);
});
