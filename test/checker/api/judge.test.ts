import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { judge, loadProblem, UsageError } from '../../../checker/index.js';
import { cacheWithSupervisor, folderWith } from '../../support/files.js';
import { judged } from '../../support/grundy.js';
import { cProgram, echo, echoTests } from '../../support/programs.js';

const SLOW_WRONG_THEN_CRASH =
  'int n; scanf("%d", &n); if (n == 2) usleep(300000), n = 0; if (n == 3) abort(); printf("%d", n);';

test.for([1, 2, 8])('the first failure in test order decides, with %i jobs', async (jobs) => {
  const result = await judged(folderWith(echoTests(1, 2, 3, 4)), cProgram(SLOW_WRONG_THEN_CRASH), { jobs });
  expect(result.verdict).toBe('WA');
  expect(result.tests.map(({ verdict }) => verdict)).toEqual(['AC', 'WA']);
  expect(result.tests[1]).toMatchObject({ name: '2', input: '2\n', expected: '2\n', got: '0' });
});

test('`all` goes on after a failure, and keeps the first verdict', async () => {
  const result = await judged(folderWith(echoTests(1, 2, 3, 4)), cProgram(SLOW_WRONG_THEN_CRASH), { all: true });
  expect([result.verdict, ...result.tests.map(({ verdict }) => verdict)]).toEqual(['WA', 'AC', 'WA', 'RTE', 'AC']);
});

test('in a long run of tiny tests, each output meets its own answer', async () => {
  const folder = folderWith({ ...echoTests(...Array(700).keys()), '650.ans': 'other' });
  const { tests } = await judged(folder, echo(), { all: true, jobs: 3 });
  expect(tests).toHaveLength(700);
  expect(tests.filter(({ verdict }) => verdict !== 'AC').map(({ name }) => name)).toEqual(['650']);
});

test('an output beyond 8 MiB is right when the answer is as large', async () => {
  const text = '123456789 '.repeat(1_000_000);
  const folder = folderWith({ '1.in': text, '1.ans': text.replaceAll(' ', '\r\n'), '2.in': text, '2.ans': `${text}1` });
  expect((await judged(folder, echo())).tests.map(({ verdict }) => verdict)).toEqual(['AC', 'WA']);
});

test('runs that a failure made needless do not disturb the next submission', async () => {
  const wrongThenEndless = cProgram('int n; scanf("%d", &n); while (n > 1) pause();');
  const events = judge(await loadProblem(folderWith(echoTests(1, 2, 3))), [wrongThenEndless, echo()], {
    timeLimit: 600,
  });
  const verdicts = [];
  for await (const event of events) if (event.type === 'result') verdicts.push(event.result.verdict);
  expect(verdicts).toEqual(['WA', 'AC']);
});

test('submissions are judged side by side, and their events come in the order given', async () => {
  const mark = join(folderWith(), 'mark');
  const waiting = cProgram(`while (access("${mark}", F_OK)) usleep(1000); puts("1");`);
  const marking = cProgram(`fopen("${mark}", "w"); puts("2");`);
  const problem = await loadProblem(folderWith(echoTests(1)));
  const events = [];
  for await (const event of judge(problem, [waiting, marking], { jobs: 2, sandbox: false, timeLimit: 60 })) {
    if (event.type === 'test') events.push(`test ${event.test.verdict}`);
    if (event.type === 'result') events.push(event.result.submission);
  }
  expect(events).toEqual(['test AC', waiting, 'test WA', marking]);
});

test('a checker that hangs on one submission still checks the others', async () => {
  const problem = await loadProblem(
    folderWith({
      'problem.yaml': 'grundy: 1\nlimits: { validation_time: 2 }',
      'data/secret/1.in': '1\n',
      'data/secret/1.ans': '1\n',
      'check.ts': 'export default (input, output) => { const n = output.int("n", 0, 9); while (n === 0); };',
    }),
  );
  const verdicts = [];
  for await (const event of judge(problem, [echo(), cProgram('puts("0");'), echo(), echo()], { jobs: 2 }))
    if (event.type === 'result') verdicts.push(event.result.verdict);
  expect(verdicts).toEqual(['AC', 'JE', 'AC', 'AC']);
});

test('a signal ends the judging and leaves no scratch file', async (context) => {
  const cache = cacheWithSupervisor();
  vi.stubEnv('GRUNDY_CACHE', cache);
  context.onTestFinished(() => void vi.unstubAllEnvs());
  const controller = new AbortController();
  const program = cProgram('int n; scanf("%d", &n); while (n > 1) pause(); puts("1");');
  const events = judge(await loadProblem(folderWith(echoTests(1, 2))), program, {
    timeLimit: 600,
    signal: controller.signal,
  });
  await expect(async () => {
    for await (const { type } of events) if (type === 'test') controller.abort();
  }).rejects.toThrow(/abort/i);
  expect(readdirSync(join(cache, 'scratch'))).toEqual([]);
});

test.for([{ jobs: 0 }, { timeLimit: NaN }, { memoryLimit: -1 }, { language: 'cobol' }])(
  '%j is refused',
  async (options) => {
    await expect(judged('nim', echo(), options)).rejects.toThrow(UsageError);
  },
);
