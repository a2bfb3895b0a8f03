import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, type TestContext } from 'vitest';
import { installPath } from '../../checker/base/install.js';
import { folderWith } from '../support/files.js';
import { COMMAND } from '../support/grundy.js';
import { startRedis } from '../support/redis.js';
import { addUser, createClient, startService } from '../support/server.js';

const pageOf = (name: string) => readFileSync(installPath('docs', `${name}.md`), 'utf8');
const scriptsOf = (name: string) => Array.from(pageOf(name).matchAll(/```sh\n([^]*?)\n```/g), ([, script]) => script);

// A file is a code block that follows its name and a colon.
const FILES = Object.fromEntries(
  Array.from(
    (pageOf('organiser') + pageOf('homework')).matchAll(/`([\w.]+)`:\n\n```\w*\n([^]*?)```/g),
    ([, name, text]) => [name, text],
  ),
);

/** A terminal in a folder with the guide's files. What it serves is on loopback, at a free port. */
function terminal({ onTestFinished }: TestContext) {
  const cwd = folderWith({ ...FILES, 'bin/grundy': `#!/bin/sh\nexec '${process.execPath}' '${COMMAND}' "$@"\n` });
  chmodSync(join(cwd, 'bin/grundy'), 0o755);
  async function start(line: string, env = {}) {
    const words = line.replace('0.0.0.0', '127.0.0.1').replace(' serve', ' serve --port 0').split(' ').slice(1);
    const service = await startService(words, /http:.*\n/, { cwd, env });
    onTestFinished(async () => void (await service.stop()));
    return { ...service, url: /http:\S+/.exec(service.said.stdout)![0] };
  }
  async function run(script: string, env = {}) {
    const PATH = `${join(cwd, 'bin')}:${process.env.PATH}`;
    return (await execa('bash', ['-ec', script], { cwd, env: { PATH, no_proxy: '*', ...env } })).stdout;
  }
  return { cwd, start, run };
}

test("the organiser's guide and the server's examples make a contest, and a backup of it", async (context) => {
  const { cwd, start, run } = terminal(context);
  const [[serve, serveAll, backUp], [addAdmin, calls]] = [scriptsOf('organiser'), scriptsOf('server')];
  const first = await start(serve);
  const { token } = JSON.parse((await run(addAdmin)).split('\n')[0]);
  const printed = await run(calls.replace('http://127.0.0.1:8080', first.url), { TOKEN: token });
  expect(printed).toMatch(/^\{"id":1,.*"source":"int main\(\) \{\}".*"小伟".*"Spring Round".*rank,name/);
  await first.stop();

  const admin = createClient((await start(serveAll)).url, token);
  expect((await admin.waitUntilDone('submissions/1')).verdict).toBe('WA');
  await run(backUp);
  const restored = createClient((await start(`${serve} --data ${join(cwd, 'restored')}`)).url, token);
  expect((await restored.get('contests/spring')).plan).toMatchObject({ freezeMinutes: 30, entrants: ['ada', 'wei'] });
});

test("the homework guide's files make a class and its homework", async (context) => {
  const { cwd, start } = terminal(context);
  const { url } = await start('grundy serve');
  const admin = createClient(url, (await addUser(join(cwd, 'grundy-data'), 'teacher', '--admin')).token);
  await admin.post('user-imports', Buffer.from(FILES['3B.csv']));
  const homework = await admin.post('contest-imports', Buffer.from(FILES['week1.yaml']));
  expect(homework).toMatchObject({ deadline: '2030-04-08T06:00:00.000Z', end: '2030-04-10T06:00:00.000Z' });
  expect((await admin.get('contests/week1/results.json')).rows).toHaveLength(2);
});

test("the workers' page starts a server and a worker that judges for it", async (context) => {
  const [{ cwd, start, run }, redis] = [terminal(context), await startRedis(context)];
  const [addWorker, serve, work] = scriptsOf('workers')
    .join('\n')
    .replaceAll(/redis:\S+/g, redis.url)
    .split('\n');
  const { token } = JSON.parse(await run(addWorker));
  const { url } = await start(serve);
  await start(work.replace(/http:\S+/, url), { GRUNDY_TOKEN: token });
  const ada = createClient(url, (await addUser(join(cwd, 'grundy-data'), 'ada')).token);
  expect((await ada.submitAndWait({ problem: 'nim', language: 'c', source: 'int main() {}' })).verdict).toBe('WA');
});
