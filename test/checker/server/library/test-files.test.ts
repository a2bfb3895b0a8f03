import { expect, test } from 'vitest';
import type { Client } from '../../../support/server.js';
import { plan, SECRET, useSharedSite } from '../fixtures.js';

const site = useSharedSite();

const fetchFile = (client: Client, problem: string, test: string, part = 'input') =>
  client.call('GET', `problems/${problem}/test-file?${new URLSearchParams({ test, part })}`);

test('a generated test is downloaded whole, by the name in a result', async () => {
  const source = 'int main() { puts("No"); }';
  const { tests } = await site.ada.submitAndWait({ problem: 'nim', language: 'c', source });
  expect((await fetchFile(site.ada, 'nim', tests[0].name)).text).toBe(tests[0].input);
  const right =
    '#include <stdio.h>\nint main() { int n, a, x = 0; for (scanf("%d", &n); n--; x ^= a) scanf("%d", &a); puts(x ? "Yes" : "No"); }';
  const all = await site.ada.submitAndWait({ problem: 'nim', language: 'c', source: right });
  const { name } = all.tests.at(-1);
  const [count, ...piles] = (await fetchFile(site.ada, 'nim', name)).text.trim().split(/\s+/).map(Number);
  expect(piles).toHaveLength(count);
  const answer = await fetchFile(site.ada, 'nim', name, 'answer');
  expect(answer.text.trim()).toBe(piles.reduce((a, b) => a ^ b) ? 'Yes' : 'No');
  expect(answer.headers.get('content-disposition')).toMatch(/^attachment; filename="nim-.*\.ans"$/);
  expect((await fetchFile(site.ada, 'nim', `${name}0x`)).status).toBe(404);
});

test('during a contest only samples are given, and a refusal does not tell which tests exist', async () => {
  const { admin, ada } = site;
  expect((await fetchFile(ada, 'echo', `secret/${SECRET}`)).text).toBe(`${SECRET}\n`);
  await admin.post('contests', plan('round'));
  expect((await fetchFile(ada, 'echo', 'sample/1', 'answer')).text).toBe('hello\n');
  for (const name of [`secret/${SECRET}`, 'secret/none']) expect((await fetchFile(ada, 'echo', name)).status).toBe(403);
  expect((await fetchFile(admin, 'echo', `secret/${SECRET}`)).status).toBe(200);
});
