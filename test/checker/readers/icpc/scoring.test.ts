import { expect, test } from 'vitest';
import { loadProblem } from '../../../../checker/index.js';
import type { Files } from '../../../support/files.js';
import { grundy, judged } from '../../../support/grundy.js';
import { data, ECHO, icpcPackage, LEGACY, NEW, OBEDIENT, verified } from '../../../support/packages.js';
import { cProgram, echo } from '../../../support/programs.js';

const SCORING = `${NEW}type: scoring`;

/** Folders below data/, each with its YAML and its tests: `+` for one that echoing passes, `-` for one it fails. */
function groups(yamlName: string, folders: Record<string, readonly [yaml: string, tests?: string]>): Files[] {
  return Object.entries(folders).flatMap(([name, [yaml, tests = '']]) => [
    yaml === '' ? {} : { [`data/${name}/${yamlName}`]: `{${yaml}}` },
    ...Array.from(tests, (mark, at) => data({ [`${name}/${at}`]: [mark, '+'] })),
  ]);
}

const SUBTASKS = groups('test_group.yaml', {
  sample: ['', '+'],
  'secret/a': ['max_score: 10', '++'],
  'secret/b': ['max_score: 20, require_pass: secret/a', '+-+'],
  'secret/c': ['max_score: 30, score_aggregation: sum', '-++'],
  'secret/d': ['max_score: 40, require_pass: [sample, secret/b]', '+'],
});

test.for([{ jobs: 1 }, { jobs: 4 }, { all: true }])('subtasks add up alike with %j', async (options) => {
  const result = await judged(icpcPackage(SCORING, ...SUBTASKS), echo(), options);
  expect(result).toMatchObject({ verdict: 'WA', score: 30, maxScore: 100 });
  expect(result.groups.map(({ name, score }) => `${name} ${score}`).join()).toBe(
    'sample 0,secret/a 10,secret/b 0,secret/c 20,secret/d 0',
  );
  const skipped = ['secret/b/2', 'secret/d/0'].filter((name) => result.tests.every((test) => test.name !== name));
  expect(skipped).toHaveLength(options.all ? 0 : 2);
});

test("the terminal shows each group's points, and the JSON the score", async () => {
  const words = ['judge', icpcPackage(SCORING, ...SUBTASKS), echo()];
  const { stdout, exitCode } = await grundy(words);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/30 \/ 100.*AC +secret\/a +10 \/ 10.*WA +secret\/c +20 \/ 30/s);
  expect(JSON.parse((await grundy([...words, '--json'])).stdout).score).toBe(30);
});

test.for<[string, Parameters<typeof groups>[1], number]>([
  ['thirds make 100', { secret: ['', '+++'] }, 100],
  ['a failed sample costs nothing', { sample: ['', '-'], secret: ['', '+-'] }, 50],
  ['secret may require the samples', { sample: ['', '-'], secret: ['require_pass: sample', '+'] }, 0],
  ['folders without YAML are no groups', { 'secret/a': ['', '+++'], 'secret/b': ['', '-'] }, 75],
  [
    'secret may take its worst group',
    { secret: ['score_aggregation: min'], 'secret/a': ['max_score: 70', '+'], 'secret/b': ['max_score: 60', '+'] },
    60,
  ],
  [
    'secret may be all or nothing',
    { secret: ['score_aggregation: pass-fail'], 'secret/a': ['max_score: 9', '+'], 'secret/b': ['max_score: 9', '-'] },
    0,
  ],
])('%s', async ([, folders, score]) => {
  expect((await judged(icpcPackage(SCORING, ...groups('test_group.yaml', folders)), echo())).score).toBe(score);
});

const writes = (file: string, value: unknown, status = 42) => `echo ${value} > $3${file}.txt; exit ${status}`;
const UNBOUNDED = 'max_score: unbounded';

test.for<[string, string[], number | RegExp]>([
  ['', [writes('score', 12.5), writes('score_multiplier', 0.5)], 37.5],
  ['score_aggregation: min', [writes('score', 80), writes('score_multiplier', '7e-1'), 'exit 42'], 70],
  [UNBOUNDED, [writes('score', 1000), 'exit 43', writes('score', 1)], 1001],
  [UNBOUNDED, ['exit 42'], /named no score/],
  [UNBOUNDED, [writes('score', -1)], /below 0/],
  [UNBOUNDED, [writes('score_multiplier', 1)], /multiplier/],
  ['', [writes('score', 51), 'exit 42'], /not from 0 to 50/],
  ['', [writes('score_multiplier', 1.5)], /not from 0 to 1/],
  ['', [writes('score', 'nan')], /not a number/],
  ['', [writes('score', 1, 43)], /rejected, yet named a score/],
  ['', [`echo 1 > $3score.txt; ${writes('score_multiplier', 1)}`], /both/],
  ['', ['exit 43', 'exit 1'], /status 1/],
  ['score_aggregation: pass-fail', [writes('score', 1)], /takes none/],
])("a validator's scores under {%s}: %j give %s", async ([yaml, scripts, outcome]) => {
  const tests = scripts.map((script, at) => data({ [`secret/${at}`]: ['', script] }));
  const sample = data({ 'sample/1': ['', writes('score', 999)] });
  const folder = icpcPackage(SCORING, OBEDIENT, { 'data/secret/test_group.yaml': yaml }, sample, ...tests);
  expect(await judged(folder, echo())).toMatchObject(
    typeof outcome === 'number'
      ? { score: outcome }
      : { verdict: 'JE', score: null, message: expect.stringMatching(outcome) },
  );
});

test('groups that add up to more than the most are JE', async () => {
  const files = groups('test_group.yaml', { 'secret/a': ['max_score: 60', '+'], 'secret/b': ['max_score: 60', '+'] });
  expect(await judged(icpcPackage(SCORING, ...files), echo())).toMatchObject({ verdict: 'JE', score: null });
});

test.for<[RegExp, Parameters<typeof groups>[1]]>([
  [/must give a number as max_score/, { 'secret/a': ['score_aggregation: sum', '+'] }],
  [
    /no earlier group/,
    { 'secret/a': ['max_score: 1, require_pass: secret/b', '+'], 'secret/b': ['max_score: 1', '+'] },
  ],
  [/all its tests must lie in/, { secret: ['', '+'], 'secret/a': ['max_score: 1', '+'] }],
  [/no tests/, { 'secret/a': ['max_score: 1'], 'secret/b': ['max_score: 1', '+'] }],
  [/unknown grader flag "mni"/, { secret: ['grader_flags: mni', '+'] }],
])('groups are refused with %s', async ([message, folders]) => {
  await expect(loadProblem(icpcPackage(SCORING, ...groups('test_group.yaml', folders)))).rejects.toThrow(message);
});

const GO_ON = 'on_reject: continue, grader_flags:';

test.for<[string, Parameters<typeof groups>[1], number]>([
  ['gives a point a test', { sample: ['', '+'], secret: ['', '++'] }, 3],
  ['gives nothing for a rejection', { secret: ['', '+-+'] }, 0],
  ['stops at a rejection', { '.': ['grader_flags: always_accept'], secret: ['', '+-+'] }, 1],
  ['goes on if told to', { '.': [`${GO_ON} always_accept, reject_score: -0.5`], secret: ['', '+-+'] }, 1.5],
  ['averages', { '.': [`${GO_ON} max avg accept_if_any_accepted, accept_score: 8`], secret: ['', '+-++'] }, 6],
  [
    'scores subtasks',
    {
      '.': [`${GO_ON} ignore_sample`],
      sample: ['', '-'],
      secret: ['grader_flags: accept_if_any_accepted'],
      'secret/a': ['on_reject: break, grader_flags: min, accept_score: 30', '++'],
      'secret/b': ['on_reject: break, grader_flags: min, accept_score: 70', '+-'],
    },
    30,
  ],
])('the legacy grader %s', async ([, folders, score]) => {
  const folder = icpcPackage(`${LEGACY}type: scoring`, ...groups('testdata.yaml', folders));
  for (const all of [false, true]) expect((await judged(folder, echo(), { all })).score).toBe(score);
});

test.for([
  ['custom score', writes('score', -2.5), { verdict: 'AC', score: -2.5 }],
  ['custom score', writes('score', 0, 43), { verdict: 'WA', score: 0 }],
  ['custom score', writes('score', 1, 43), { verdict: 'JE' }],
  ['custom score', 'exit 42', { verdict: 'JE' }],
  ['custom', writes('score', 2), { verdict: 'JE' }],
] as const)('a legacy validator under "%s" that does `%s`', async ([validation, script, result]) => {
  const yaml = `${LEGACY}type: scoring\nvalidation: ${validation}`;
  expect(await judged(icpcPackage(yaml, OBEDIENT, data({ 'secret/1': ['', script] })), echo())).toMatchObject(result);
});

function gradedBy(script: string, folders: Parameters<typeof groups>[1], ...more: Files[]) {
  const grader = { 'graders/shell/run': `#!/bin/sh\n${script}\n` };
  return icpcPackage(`${LEGACY}type: scoring`, grader, ...groups('testdata.yaml', folders), ...more);
}

/** Accepts with a point for each byte of its arguments and of its input. */
const COUNTS_BYTES = 'echo "AC $( (printf %s "$*"; cat) | wc -c)"';

test.for<[string, string, Parameters<typeof groups>[1], object]>([
  [
    'gets its flags, and a line for each test up to a rejection',
    COUNTS_BYTES,
    { secret: ['grading: custom, grader_flags: any words, accept_score: 2.5, range: 0 50', '+-+'] },
    { verdict: 'WA', score: 'any wordsAC 2.5\nWA 0\n'.length, maxScore: 50, groups: [{ name: 'secret' }] },
  ],
  [
    'is inherited, and gets the results of subgroups',
    'read verdict score; echo "AC $((10 * score))"',
    { '.': ['grading: custom'], 'secret/a': ['', '+'] },
    { verdict: 'AC', score: 1000, maxScore: null },
  ],
  [
    'decides whether the next group runs',
    'echo AC 5',
    { 'secret/a': ['grading: custom', '-'], 'secret/b': ['', '+'] },
    { verdict: 'WA', score: 6 },
  ],
  [
    'may reject what passed every test',
    'echo TLE 5',
    { secret: ['grading: custom', '+'] },
    { verdict: 'TLE', score: 0 },
  ],
  ...['echo AC', 'echo AC 1; echo AC 1', 'echo JE 0', 'echo AC 1; exit 1', 'echo AC 11'].map(
    (script) =>
      [
        `that does \`${script}\` is at fault`,
        script,
        { secret: ['grading: custom, range: 0 10', '+'] },
        { verdict: 'JE', score: null },
      ] as never,
  ),
])('a custom grader %s', async ([, script, folders, result]) => {
  for (const all of [false, true])
    expect(await judged(gradedBy(script, folders), echo(), { all })).toMatchObject(result);
});

test.for([
  ['worst_error', 2],
  ['first_error', 1],
] as const)("a custom grader gets a subgroup's %s", async ([flag, score]) => {
  const folder = gradedBy('read verdict score; [ $verdict = RTE ] && echo AC 2 || echo AC 1', {
    '.': ['grading: custom'],
    secret: [`grading: default, ${GO_ON} ${flag}`, '-+'],
  });
  expect((await judged(folder, cProgram("return getchar() == '+';"))).score).toBe(score);
});

test("verify goes by a custom grader's verdict", async () => {
  const submissions = { 'submissions/accepted/a.c': ECHO, 'submissions/wrong_answer/b.c': ECHO };
  const { findings } = await verified(gradedBy('echo WA 0', { secret: ['grading: custom', '+'] }, submissions));
  expect(findings.filter((finding) => finding.startsWith('submissions error'))).toEqual([
    expect.stringMatching(/accepted\/a.c got WA: .*grader rejected/),
  ]);
});

test.for<[RegExp, string, Files]>([
  [/no program in graders/, 'type: scoring', {}],
  [/more than one grader/, 'type: scoring', { 'graders/a.py': '', 'graders/b.py': '' }],
  [/only a problem of the type scoring/, '', { 'graders/a.py': '' }],
])('a custom grader is refused with %s', async ([message, yaml, files]) => {
  const folder = icpcPackage(LEGACY + yaml, files, ...groups('testdata.yaml', { secret: ['grading: custom', '+'] }));
  await expect(loadProblem(folder)).rejects.toThrow(message);
});
