import { expect, test } from 'vitest';
import { fileWith, folderWith, submissionOf } from '../../support/files.js';
import { judged } from '../../support/grundy.js';
import { cProgram, echo, echoTests } from '../../support/programs.js';

const RIGHT = submissionOf('nim', 'accepted/columns.py');
const on = (problem: string, submission: string, text: string) =>
  judged(problem, submission, { input: fileWith('mine.txt', text) });

test('an accepted input is the only test, and carries both outputs', async () => {
  const { verdict, tests } = await on('nim', RIGHT, '3\n1 2 3\n');
  expect(verdict).toBe('AC');
  expect(tests).toMatchObject([{ name: 'input', input: '3\n1 2 3\n', expected: 'No\n', got: 'No\n' }]);
});

test("an output that is not the reference's is WA", async () => {
  const { tests } = await on('nim', submissionOf('nim', 'wrong_answer/always-yes.py'), '2\n5 5\n');
  expect(tests).toMatchObject([{ verdict: 'WA', expected: 'No\n', got: 'Yes\n' }]);
});

test.for(['\ufeff2\r\n1 2\r\n', '2\n1 2', ' 2 \n1 \t2\n\n\n'])('%j is run as a clean input', async (text) => {
  expect((await on('nim', RIGHT, text)).tests).toMatchObject([{ verdict: 'AC', input: '2\n1 2\n' }]);
});

test.for([
  ['2\n1 -1\n', /mine\.txt breaks the input format at line 2: .*-1, outside/],
  ['2 1 1\n', /line 1: expected the end of the line/],
  ['', /line 1: expected n/],
] as const)('%j is refused, with the place', async ([text, message]) => {
  await expect(on('nim', RIGHT, text)).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringMatching(message),
  });
});

test('with no reference, the output is shown and only limits and crashes count', async () => {
  const problem = folderWith(echoTests(1));
  const long = `${'7'.repeat(5000)}\n`;
  const [shown] = (await on(problem, echo(), long)).tests;
  const [crashed] = (await on(problem, cProgram('puts("so far"); return 3;'), '1\n')).tests;
  expect([shown, crashed]).toMatchObject([
    { verdict: 'AC', got: long },
    { verdict: 'RTE', got: 'so far\n' },
  ]);
  expect([shown.expected, crashed.expected]).toEqual([undefined, undefined]);
});

test('for an interactive problem, the dialogue is shown', async () => {
  const problem = folderWith({
    'problem.yaml': 'grundy: 1',
    'data/sample/1.in': '1\n',
    'interact.ts': 'export default (secret, talk) => { talk.say(secret.trim()); talk.int("the echo", 9, 9); };',
  });
  const { tests } = await on(problem, cProgram('int n; scanf("%d", &n); printf("%d\\n", n);'), '9\n');
  expect(tests).toMatchObject([{ verdict: 'AC', got: 'judge:   9\nprogram: 9\n' }]);
});
