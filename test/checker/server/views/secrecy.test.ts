import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ROUTES } from '../../../../checker/server/api/index.js';
import { openDatabase } from '../../../../checker/server/store/database.js';
import { submissionOf } from '../../../support/files.js';
import { zipOf } from '../../../support/packages.js';
import { type Client, LONG_WAIT } from '../../../support/server.js';
import { echoPackage, cProgram, startOwnSite, plan, problemsFolder, program, SECRET, submit } from '../fixtures.js';

/** Passes the sample, and then does something with the secret test, which it has in `s`. */
const onSecret = (leak: string) =>
  cProgram(`char s[99]; scanf("%s", s); if (!strcmp(s, "hello")) return puts(s), 0; ${leak}`);

const LEAKING_SOURCES = [
  onSecret('printf("%s!", s);'),
  onSecret('fputs(s, stderr); puts(s); fflush(stdout); sleep(1);'),
  onSecret('fputs(s, stderr); abort();'),
  onSecret('puts("crash");'),
];

/** A check that quotes the output and the answer on every channel, and crashes on the output "crash". */
const LEAKING_CHECK = `#include <stdio.h>
#include <string.h>
int main(int count, char **words) {
  char got[99], answer[99], path[999];
  scanf("%98s", got);
  fscanf(fopen(words[2], "r"), "%98s", answer);
  for (int i = 0; i < 2; i++) {
    sprintf(path, "%s/%s", words[3], i ? "judgemessage.txt" : "teammessage.txt");
    fprintf(fopen(path, "w"), "%s for %s", got, answer);
  }
  fputs(answer, stderr);
  return !strcmp(got, "crash") ? 1 : strcmp(got, answer) ? 43 : 42;
}`;

/** The concatenated replies of every GET route, for the first few ids. */
async function readEverything(client: Client) {
  const paths = new Set<string>();
  for (const route of Object.keys(ROUTES).filter((name) => /^GET (?!.*events)/.test(name)))
    for (let id = 1; id <= 12; id++) {
      const values = {
        id,
        judging: id,
        problem: 'echo',
        contest: 'round',
        language: 'en',
        hash: '0'.repeat(64),
        part: id % 2 ? 'solution' : 'statement',
        '*': ['figure.png', 'solution.en.md', '..%2Fsolution%2Ffigure.png', `..%2Fdata%2Fsecret%2F${SECRET}.in`][
          Math.floor(id / 2) % 4
        ],
      };
      paths.add(route.slice(4).replaceAll(/:(\w+)|\*/g, (star, key = star) => values[key]));
    }
  const replies = await Promise.all([...paths].map((path) => client.call('GET', path)));
  return replies.map(({ text }) => text).join('\n');
}

describe('while a contest uses a problem', () => {
  test.for([
    ['output is compared', {}],
    ['a check quotes it', { 'output_validator/gossip.c': LEAKING_CHECK }],
  ] as const)('only an admin learns of a secret test or the editorial, where %s', async ([, more], context) => {
    const { server, admin, ada, bob } = await startOwnSite(context, [], problemsFolder({ echo: echoPackage(more) }));
    const earlier = await ada.submitAndWait(program('WA', { source: LEAKING_SOURCES[0] }));
    expect(JSON.stringify(earlier)).toContain(SECRET);

    for (const source of LEAKING_SOURCES) await bob.submitAndWait(program('WA', { source }));

    await admin.post('contests', plan('round', { entrants: ['ada'], public: true }));
    const callers = [server.stranger, ada, bob];
    const streams = await Promise.all([...callers, admin].map((client) => client.listen('?contest=round')));
    const verdicts = [];
    for (const source of LEAKING_SOURCES) {
      verdicts.push((await ada.submitAndWait(program('WA', { source, contest: 'round' }))).verdict);
    }
    await ada.runAndWait(program('WA', { source: LEAKING_SOURCES[0] }));
    expect(verdicts).toEqual(['WA', 'AC', 'RTE', 'output_validator/gossip.c' in more ? 'JE' : 'WA']);

    for (const [index, client] of callers.entries())
      expect((await readEverything(client)) + streams[index].heard.text).not.toContain(SECRET);
    expect(await ada.get('submissions/6')).toMatchObject({
      guarded: true,
      tests: [
        { name: 'sample/1', verdict: 'AC' },
        { name: '2', verdict: 'WA', message: '' },
      ],
    });
    expect(await readEverything(admin)).toMatch(new RegExp(`The editorial, ${SECRET}[^]*${SECRET}!`));

    await admin.send('PUT', 'contests/round', plan('round', { startsIn: -121 }));
    expect(JSON.stringify(await ada.get('submissions/6'))).toContain(`${SECRET}!`);
    expect((await server.stranger.get('problems/echo/editorial'))[0].source).toContain(SECRET);
  });

  test('live progress identifies secret tests only by number', async (context) => {
    const later = { 'data/secret/z.in': 'wait\n', 'data/secret/z.ans': 'wait\n' };
    const { admin, ada } = await startOwnSite(context, [], problemsFolder({ echo: echoPackage(later) }));
    await admin.post('contests', plan('round'));
    const events = await ada.listen();
    const source = onSecret("if (*s == 'w') pause(); fputs(s, stderr); puts(s);");
    const path = await submit(ada, 'AC', { source, contest: 'round' });
    const heard = () => events.of('tests').flatMap(({ tests }) => tests.map(({ name }) => name));
    await expect.poll(heard, LONG_WAIT).toEqual(['sample/1', '2']);
    const during = await ada.get(path);
    expect(during).toMatchObject({ status: 'judging', totalTests: 3, tests: [{}, { name: '2' }] });
    expect(events.heard.text + JSON.stringify(during)).not.toContain(SECRET);
  });

  test('time and memory are rounded up to a tenth of the limit, on every route and event', async (context) => {
    const { admin, ada } = await startOwnSite(context);
    await admin.post('contests', plan('round'));
    const events = await ada.listen();
    const touch = 'volatile char *m = malloc(1 << 26); for (int i = 0; i < 64 * *s; i++) m[i * 4096] = 1;';
    const source = onSecret(`${touch} usleep(1000 * *s); puts(s);`).replace(
      'return puts',
      'return usleep(200000), puts',
    );
    const { id } = await ada.submitAndWait(program('AC', { source, contest: 'round' }));
    await events.until('submission', 3);
    const seen = (await readEverything(ada)) + events.heard.text;
    const figures = (key: string) => [...new Set(seen.match(new RegExp(`(?<="${key}":)[\\d.]+`, 'g')))];
    // The limits are 30 s and 2 GiB.
    expect(['cpuMs', 'wallMs', 'memoryKb'].map(figures)).toEqual([['3000'], ['3000'], ['209716']]);

    const exact = await admin.get(`submissions/${id}`);
    expect(exact.memoryKb).toBeLessThan(100_000);
    expect((await ada.runAndWait(program('AC'))).tests[0].memoryKb).toBeLessThan(100_000);
    await admin.send('PATCH', 'contests/round', { minutes: 1, confirmed: true });
    expect(await ada.get(`submissions/${id}`)).toEqual(exact);
  });

  test('counterexamples are withheld, in practice too, and a run does not reveal whether its output is right', async (context) => {
    const { admin, ada, bob } = await startOwnSite(context);
    const source = readFileSync(submissionOf('nim', 'wrong_answer/sixteen-bits.c'), 'utf8');
    const wrong = { problem: 'nim', language: 'c', source };
    const ownRun = (client: Client, input: string) => client.runAndWait({ ...wrong, input });
    await bob.submitAndWait(wrong);
    const counterexample = async () => (await bob.get('submissions/1')).counterexample;
    await expect.poll(counterexample, LONG_WAIT).toMatchObject({ input: '1\n65536\n', expected: 'Yes\n', got: 'No\n' });
    expect(await ownRun(bob, '1\n65536\n')).toMatchObject({ verdict: 'WA', tests: [{ expected: 'Yes\n' }] });

    await admin.post('contests', plan('round', { problems: ['nim'], entrants: ['ada'] }));
    expect(await counterexample()).toBeNull();
    expect(await bob.get('submissions/1')).toMatchObject({ verdict: 'WA', message: '', shrinking: false });
    for (const client of [ada, bob]) expect((await client.call('POST', 'submissions', wrong)).status).toBe(409);
    for (const input of ['1\n65536\n', '1\n0\n']) {
      const { verdict, message, tests } = await ownRun(ada, input);
      expect([verdict, message, tests[0].verdict, tests[0].expected, tests[0].got]).toEqual([
        null,
        '',
        null,
        undefined,
        'No\n',
      ]);
    }
    expect((await admin.get('submissions/1')).counterexample.input).toBe('1\n65536\n');
  });
});

test('a stream of events ends when another process revokes its token', async (context) => {
  const { server, ada, bob } = await startOwnSite(context);
  const [revoked, other] = await Promise.all([ada.listen(), bob.listen()]);
  const database = openDatabase(server.data);
  database.run("DELETE FROM tokens WHERE user_id = (SELECT id FROM users WHERE name = 'ada')");
  database.close();
  await expect.poll(() => revoked.heard.isOpen, LONG_WAIT).toBe(false);
  await submit(bob, 'CE');
  await other.until('submission');
});

test('before the start, a hidden problem is indistinguishable from a missing one', async (context) => {
  const { server, admin, ada, bob } = await startOwnSite(context);
  await admin.send('PUT', 'problems/fresh', await zipOf(echoPackage({ 'statement/problem.en.md': 'A surprise.' })));
  const round = { problems: ['fresh', 'echo'], entrants: ['ada'] };
  await admin.post('contests', plan('round', { ...round, startsIn: 30 }));
  await admin.post('contests/round/announcements', { problem: 'fresh', text: 'A surprise.' });
  const answers = async (client: Client, problem: string) => {
    const calls = [
      client.call('GET', `problems/${problem}`),
      client.call('GET', `problems/${problem}/editorial`),
      client.call('POST', 'submissions', program('AC', { problem })),
      client.call('POST', 'submissions', program('AC', { problem, contest: 'round' })),
      client.call('POST', 'runs', program('AC', { problem })),
      client.call('POST', 'contests/round/clarifications', { problem, text: 'Is it there?' }),
    ];
    return (await Promise.all(calls)).map(({ status, text }) => `${status} ${text}`);
  };
  for (const client of [server.stranger, ada, bob]) {
    expect(await readEverything(client)).not.toMatch(/fresh|"echo"|surprise/);
    for (const problem of round.problems) expect(await answers(client, problem)).toEqual(await answers(client, 'none'));
  }

  await admin.send('PUT', 'contests/round', plan('round', round));
  expect((await ada.get('contests/round')).problems).toMatchObject([{ label: 'A', id: 'fresh' }, { label: 'B' }]);
  expect((await ada.get('problems/fresh')).statements[0].source).toBe('A surprise.');
  expect(await readEverything(bob)).not.toMatch(/fresh|surprise/);
});

test("a submission can't read the server's data or a problem", async (context) => {
  const { server, ada, problems } = await startOwnSite(context);
  const paths = [`${server.data}/grundy.db`, `${problems}/echo/data/secret/${SECRET}.ans`];
  const source = cProgram(paths.map((path) => `puts(fopen("${path}", "r") ? "opened" : "refused");`).join(''));
  expect((await ada.runAndWait(program('AC', { source, input: '\n' }))).tests[0].got).toBe('refused\nrefused\n');
  const included = await ada.submitAndWait(
    program('CE', { source: `#include "${problems}/echo/solution/solution.en.md"` }),
  );
  expect(included).toMatchObject({ verdict: 'CE', message: expect.not.stringContaining(SECRET) });
});
