import { expect, test } from 'vitest';
import { cacheFolder } from '../../../../checker/cache/cache.js';
import { hideServerPaths } from '../../../../checker/server/base/server-paths.js';
import type { Client } from '../../../support/server.js';
import { echoPackage, problemsFolder, program, useSharedSite } from '../fixtures.js';

const site = useSharedSite(
  problemsFolder({
    echo: echoPackage(),
    broken: echoPackage({ 'output_validator/check.py': 'import json\njson.loads("{")\n' }),
  }),
);

async function readInChinese(client: Client, method: string, path: string, body?: unknown) {
  return (await client.call(method, path, body, { 'accept-language': 'zh-CN,zh;q=0.9' })).json;
}

function expectNoPath(reply: unknown) {
  const text = JSON.stringify(reply);
  for (const folder of [cacheFolder(), site.problems, site.server.data, '/usr/', '/tmp/'])
    expect(text).not.toContain(folder);
}

test.for([
  ['File "/home/judge/.cache/grundy/x/main.py", line 2', 'File "…/main.py", line 2'],
  ['In file included from /usr/include/c++/12/vector:64,', 'In file included from …/vector:64,'],
  ['at f (file:///srv/my%20judge/main.mjs:1:7)', 'at f (…/main.mjs:1:7)'],
  ['../../usr/lib/go/src/sort/sort.go:48', '…/sort.go:48'],
  ['x = a /b/c + (d)/tmp/2 + e/usr/f;', undefined],
  ['open("/dev/stdin"), https://example.org/home/a, /api/v1/problems', undefined],
])('%s is shown as %s', ([text, shown = text]) => {
  expect(hideServerPaths(text!)).toBe(shown);
});

test.for([
  ['cpp', '#include <set>\nstruct A {};\nint main() { std::set<A> s; s.insert(A()); }', 'CE', 'operator<'],
  ['c', 'int f(void);\nint main() { return f(); }', 'CE', 'undefined'],
  ['python', 'import json\njson.loads("{")', 'RTE', 'decoder.py'],
  ['javascript', 'require("missing");', 'RTE', 'missing'],
])('a failure in %s shows no path on the server', async ([language, source, verdict, clue]) => {
  const submission = await site.ada.submitAndWait({ problem: 'echo', language, source });
  expect(submission.verdict).toBe(verdict);
  expect(submission.message + submission.tests[0]?.stderr).toContain(clue);
  expectNoPath(submission);
});

test("nor does a judge error's cause, and a contestant is told of it in their language", async () => {
  const { id } = await site.ada.submitAndWait(program('AC', { problem: 'broken' }));
  const shown = await site.admin.get(`submissions/${id}`);
  expect(shown).toMatchObject({ verdict: 'JE', message: expect.stringContaining('JSONDecodeError') });
  expectNoPath(shown);
  expect((await readInChinese(site.ada, 'GET', `submissions/${id}`)).message).toContain('不会影响你的成绩');
});

test.for([
  ['submissions', program('AC', { source: 7 }), /^source：.*string.*数字$/],
  ['submissions', program('AC', { language: 'cp' }), /^本服务器不支持语言“cp”。/],
  ['submissions', program('AC', { source: 'x'.repeat(300_000) }), /^源代码超过了 256 KiB 的上限$/],
  ['registrations', { name: 'new', password: 'short' }, /^password：至少需要 8 个字符$/],
  ['rejudges', {}, /^只有管理员/],
] as const)('an error of POST %s is in Chinese on request', async ([path, body, message]) => {
  expect((await readInChinese(site.ada, 'POST', path, body)).message).toMatch(message);
});
