import { cpSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { beforeAll, describe, expect, test } from 'vitest';
import { installPath } from '../checker/base/install.js';
import { folderWith, submissionOf, writeFiles } from './support/files.js';
import { startServer } from './support/server.js';

const NOT_IN_A_CLONE = ['.git', 'node_modules', 'dist'].map((name) => installPath(name));
const cache = folderWith();
/** npm installs the development dependencies and builds, which takes minutes on a slow machine. */
const INSTALL_TIMEOUT_MS = 900_000;

const SOLUTION = `#include <cstdio>
int main() {
  int n, pile, sum = 0;
  for (scanf("%d", &n); n--; sum ^= pile) scanf("%d", &pile);
  puts(sum ? "Yes" : "No");
}`;

const USES_THE_LIBRARY = `
import { judge, loadProblem, resultOf, type Verdict } from 'grundy';
import { Random } from 'grundy/generators';
import { nim } from 'grundy/reference';

const verdict: Verdict = (await resultOf(judge(await loadProblem('nim'), 'my.cpp', { samples: true }))).verdict;
console.log(verdict, Random.name, nim.sum([1, 2]));

// @ts-expect-error
verdict satisfies number;
// @ts-expect-error
Random satisfies number;
// @ts-expect-error
nim satisfies number;
`;

function inFolder(cwd: string) {
  const quick = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };
  const certificates = { NODE_EXTRA_CA_CERTS: process.env.GRUNDY_TEST_CA_CERTS };
  return execa({ cwd, env: { GRUNDY_CACHE: cache, ...quick, ...certificates } });
}

/**
 * The lock file, with the address of each tarball. Without addresses, npm parses the registry's whole record of each of
 * 500 packages to find them, which is most of the work of an install. The versions and hashes stay as they are.
 */
async function lockFileWithAddresses() {
  const registry = (await inFolder(installPath())`npm config get registry`).stdout.replace(/\/$/, '');
  const lock = JSON.parse(readFileSync(installPath('package-lock.json'), 'utf8'));
  for (const [path, entry] of Object.entries<Record<string, string>>(lock.packages)) {
    const name = entry.name ?? path.split('node_modules/').at(-1);
    if (entry.integrity) entry.resolved ??= `${registry}/${name}/-/${basename(name)}-${entry.version}.tgz`;
  }
  return JSON.stringify(lock);
}

/** Packing and starting both rebuild dist/, which the other tests are using. */
async function freshCopy() {
  const copy = folderWith();
  cpSync(installPath(), copy, { recursive: true, filter: (path) => !NOT_IN_A_CLONE.includes(path) });
  return writeFiles(copy, { 'package-lock.json': await lockFileWithAddresses() });
}

async function projectWith(dependency: string) {
  const project = folderWith({ 'package.json': '{"type": "module"}', 'my.cpp': SOLUTION });
  await inFolder(project)`npm install ${dependency}`;
  return project;
}

async function expectToJudge(...command: string[]) {
  const { stdout } = await inFolder(folderWith({ 'my.cpp': SOLUTION }))`${command} judge nim my.cpp --json`;
  const { verdict, tests } = JSON.parse(stdout);
  expect(verdict).toBe('AC');
  expect(tests.length).toBeGreaterThan(10);
}

describe.concurrent('the package', { timeout: INSTALL_TIMEOUT_MS }, () => {
  describe('from a git URL', () => {
    let url: string;

    beforeAll(async () => {
      const copy = await freshCopy();
      const git = ['git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
      for (const words of [['init'], ['add', '.'], ['commit', '-m', 'Copy']]) await inFolder(copy)`${git} ${words}`;
      url = `git+${pathToFileURL(copy).href}`;
    });

    test('installs in a project', async () => {
      const project = await projectWith(url);
      await expectToJudge(join(project, 'node_modules/.bin/grundy'));
      expect((await inFolder(project)`npx --no grundy list`).stdout).toContain('nim');
    });

    test('installs globally, with all its dependencies', async () => {
      const prefix = folderWith();
      const { stderr } = await inFolder(prefix)`npm install --global --prefix ${prefix} ${url}`;
      expect(stderr).not.toContain('TAR_ENTRY_ERROR');
      await expectToJudge(join(prefix, 'bin/grundy'));
    });
  });

  describe('in a fresh copy', () => {
    let copy: string;
    let demonstration: string;
    let tarball: string;
    let project: string;

    beforeAll(async () => {
      copy = await freshCopy();
      demonstration = (await inFolder(copy)`npm start`).stdout;
      tarball = join(copy, (await inFolder(copy)`npm pack --silent`).stdout);
      project = await projectWith(tarball);
    }, INSTALL_TIMEOUT_MS);

    test('npm start sets up, and judges a right and a wrong solution', () => {
      expect(demonstration).toMatch(/xor\.cpp[^]*\bAC\b[^]*sum\.cpp[^]*\bWA\b/);
    });

    test('npm start runs them unconfined where there is no Landlock, and says so', async () => {
      const { stdout } = await inFolder(copy)({ env: { GRUNDY_LANDLOCK_ABI: '0' } })`npm start`;
      expect(stdout).toMatch(/no sandbox[^]*unconfined[^]*xor\.cpp --no-sandbox[^]*\bAC\b[^]*\bWA\b/);
      expect(demonstration).not.toContain('--no-sandbox');
    });

    test("npm start -- judge takes the user's file from the user's folder", async () => {
      await expectToJudge('npm', '--prefix', copy, '--silent', 'start', '--');
    });

    test('its tarball installs globally, with the templates of new problems', async () => {
      const prefix = folderWith();
      await inFolder(prefix)`npm install --global --prefix ${prefix} ${tarball}`;
      await expectToJudge(join(prefix, 'bin/grundy'));
      const inProject = inFolder(folderWith());
      await inProject`${join(prefix, 'bin/grundy')} new mine --check`;
      expect((await inProject`${join(prefix, 'bin/grundy')} verify mine`).stdout).toMatch(/^mine: sound\n/);
    });

    test('its tarball serves the pages and judges, with none of the libraries that built it', async (context) => {
      const server = await startServer({ command: join(project, 'node_modules/.bin/grundy') });
      context.onTestFinished(async () => void (await server.stop()));
      const assets = (await server.stranger.call('GET', '/')).text.match(/\/assets\/[^"]+/g)!;
      expect(assets.join()).toMatch(/^(?=.*\.js\b).*\.css\b/);
      for (const path of [...assets, '/licences.txt', 'openapi.json', 'problems/nim'])
        expect((await server.stranger.call('GET', path)).status, path).toBe(200);
      const source = readFileSync(submissionOf('nim', 'wrong_answer/sixteen-bits.c'), 'utf8');
      expect((await (await server.user('ada')).submitAndWait({ problem: 'nim', language: 'c', source })).verdict).toBe(
        'WA',
      );
    });

    test('its tarball installs in a project, with the command, the library and its types', async () => {
      writeFiles(project, { 'uses.ts': USES_THE_LIBRARY });
      await expectToJudge(join(project, 'node_modules/.bin/grundy'));
      const types = ['--types', 'node', '--typeRoots', installPath('node_modules/@types')];
      await inFolder(project)`${installPath('node_modules/.bin/tsc')} --strict --module nodenext ${types} uses.ts`;
      expect((await inFolder(project)`${process.execPath} uses.js`).stdout).toBe('AC Random 3');
    });
  });
});
