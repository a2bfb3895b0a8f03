import { expect, test } from 'vitest';
import { judge, loadProblem, resultOf } from '../../../checker/index.js';
import { fileWith, folderWith } from '../../support/files.js';
import { cSource, echo } from '../../support/programs.js';

/** Judges an echo on one test that is worth 50 points and checked out of 25, with `text` as its input. */
async function judgedBy(protocol, source: string, text: string, { isScored = true } = {}) {
  const problem = await loadProblem(folderWith({ '1.in': text, '1.ans': 'answer' }));
  const check = { kind: 'program', path: fileWith('check.c', source), arguments: [], protocol, fullScore: 10 } as const;
  const testScoring = { accepted: 50, checkerScore: 'bounded', outOf: 25 } as const;
  const scoring = { name: '', members: ['1'], aggregation: 'sum', maxScore: 50, testScoring } as const;
  return resultOf(judge({ ...problem, check, scoring: isScored ? scoring : undefined }, echo()));
}

/** Copies the output into the score file, and reports the answer and the full score. */
const LEMON = cSource(`char text[99] = "", answer[99];
  fgets(text, 99, fopen(argv[2], "r")); fgets(answer, 99, fopen(argv[3], "r"));
  if (strcmp(text, "silent")) fputs(text, fopen(argv[5], "w"));
  fprintf(fopen(argv[6], "w"), "%s %s", answer, argv[4]);
  return !strcmp(text, "1 crash");`);

test.for<[string, string, number | null, RegExp]>([
  ['25', 'AC', 50, /^$/],
  ['100\n', 'AC', 50, /^$/],
  ['7.9', 'WA', 14, /^partly right, for 7 of 25 points: answer 25$/],
  ['0', 'WA', 0, /^answer 25$/],
  ['', 'WA', 0, /^answer 25$/],
  ['-1', 'JE', null, /not a number from 0 up/],
  ['good', 'JE', null, /not a number/],
  ['silent', 'JE', null, /wrote no score/],
  ['1 crash', 'JE', null, /must exit with 0/],
])('a Lemon checker that writes %j gives %s', async ([text, verdict, score, message]) => {
  expect(await judgedBy('lemon', LEMON, text)).toMatchObject({
    verdict,
    score,
    message: expect.stringMatching(message),
  });
});

test('without points, a Lemon checker has its own full score, and accepts only with all of it', async () => {
  expect(await judgedBy('lemon', LEMON, '10', { isScored: false })).toMatchObject({ verdict: 'AC', score: null });
  expect(await judgedBy('lemon', LEMON, '9', { isScored: false })).toMatchObject({ verdict: 'WA', score: null });
});

/** The output is its exit status, then its message. */
const TESTLIB = cSource(`int status; char text[99];
  fscanf(fopen(argv[2], "r"), "%d %98[^$]", &status, text); fputs(text, stderr); return status;`);

test.for<[string, string, number | null]>([
  ['0 ok fine', 'AC', 50],
  ['1 wrong answer no', 'WA', 0],
  ['7 points 1', 'AC', 50],
  ['7 points 100 all', 'AC', 50],
  ['7 points 0.5 half', 'WA', 24],
  ['7 points 40', 'WA', 20],
  ['7 points 0', 'WA', 0],
  ['60 partially correct (60) nearly', 'WA', 30],
  ['3 FAIL broken', 'JE', null],
  ['1 wrong answer score(3)', 'JE', null],
])('a testlib checker with a full score that ends with %j gives %s', async ([text, verdict, score]) => {
  expect(await judgedBy('testlib', TESTLIB, text)).toMatchObject({ verdict, score });
});
