import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProblem, UsageError } from '../../../checker/index.js';
import { fileWith, folderWith } from '../../support/files.js';
import { judged } from '../../support/grundy.js';
import { archiveOf, data, NEW, OBEDIENT, zipOf } from '../../support/packages.js';
import { echo, echoTests } from '../../support/programs.js';

const PACKAGE = { 'problem.yaml': NEW, ...data({ 'secret/1': 1 }) };
const below = (folder: string, files: object) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [folder + name, content]));

async function expectRefusal(zip: Buffer | Promise<Buffer>, message: RegExp) {
  const loading = loadProblem(fileWith('bad.zip', await zip));
  await expect(loading).rejects.toThrow(UsageError);
  await expect(loading).rejects.toThrow(new RegExp(`bad\\.zip.*${message.source}`));
}

/** A zip with a file whose name the library would refuse to write. */
async function zipWithName(name: string, others = {}) {
  const stand = 'x'.repeat(name.length);
  const zip = await zipOf({ ...PACKAGE, ...others, [stand]: 'written' });
  return Buffer.from(zip.toString('latin1').replaceAll(stand, name), 'latin1');
}

/** Changes a field of the directory entry of each file. */
function withField(zip: Buffer, offset: number, value: number) {
  for (let at = 0; (at = zip.indexOf('PK\x01\x02', at + 1)) > 0;) zip.writeUInt32LE(value, at + offset);
  return zip;
}

test.for([
  ['sum.kpp', PACKAGE],
  ['sum.ZIP', { ...below('sum/', PACKAGE), '__MACOSX/sum/._problem.yaml': 'x', '.DS_Store': 'x' }],
  ['sum.zip', below('tests/', echoTests(1))],
  ['sum.zip', { ...PACKAGE, ...OBEDIENT, 'data/secret/1.ans': 'exit 42' }],
  ['sum.zip', { ...PACKAGE, 'data/secret/again': { to: '../sample' }, ...data({ 'sample/1': 2 }) }],
] as const)('%s opens: %#', async ([name, files]) => {
  expect(await judged(await archiveOf(files, name), echo())).toMatchObject({ problem: 'sum', verdict: 'AC' });
});

test("an archive keeps DOMjudge's time limit, and is read afresh when it changes", async () => {
  const timed = (seconds: string) => ({ '.timelimit': seconds, ...data({ 'secret/1': 1 }) });
  const archive = await archiveOf(timed('3'));
  expect((await loadProblem(archive)).limits.timeSeconds).toBe(3);
  writeFileSync(archive, await zipOf(timed('4.5')));
  expect((await loadProblem(archive)).limits.timeSeconds).toBe(4.5);
});

test('a fault in the package is reported by the name of the archive', async () => {
  await expectRefusal(zipOf({ ...PACKAGE, 'data/secret/2.in': '' }), /\/data\/secret\/2\.in: it has no 2\.ans/);
});

test('no name and no link makes an archive write outside its folder', async () => {
  const outside = folderWith({ kept: 'kept' });
  const climb = '../'.repeat(30) + outside.slice(1);
  await expectRefusal(zipWithName(`${outside}/new`), /absolute path/);
  await expectRefusal(zipWithName(`${climb}/new`), /invalid relative path/);
  await expectRefusal(zipWithName(`${climb}/new`.replaceAll('/', '\\')), /invalid relative path/);
  for (const to of [outside, climb]) {
    await expectRefusal(zipOf({ door: { to }, 'door/new': 'written' }), /door is a link that leads out/);
    await expectRefusal(zipWithName('kept-twice', { 'kept-twice': { to: `${to}/kept` } }), /(leads out|EEXIST)/);
  }
  expect(readdirSync(outside)).toEqual(['kept']);
  expect(readFileSync(join(outside, 'kept'), 'utf8')).toBe('kept');
});

test('links that each look harmless may not lead out together', async () => {
  const links = { 'a/b/top': { to: '../..' }, out: { to: 'a/b/top/..' } };
  await expectRefusal(zipOf({ ...PACKAGE, ...links }), /out: a link that leads out/);
});

test('TypeScript in an archive is not loaded, even if the archive says that it is ours', async () => {
  const mark = join(folderWith(), 'mark');
  const code = `import { writeFileSync } from 'node:fs'; writeFileSync('${mark}', '');`;
  for (const name of ['check.ts', 'generators/random.ts']) {
    const files = { ...PACKAGE, 'problem.yaml': 'grundy: 1', 'reference.c': '', [name]: code };
    await expectRefusal(zipOf(files), /TypeScript in an archive is not supported/);
  }
  expect(readdirSync(join(mark, '..'))).toEqual([]);
});

const [FLAGS, CHECKSUM, UNPACKED_SIZE] = [8, 16, 24];

test.for<[RegExp, () => Promise<Buffer>]>([
  [/cannot unpack it/, async () => (await zipOf(PACKAGE)).subarray(0, 100)],
  [/is damaged/, async () => withField(await zipOf(PACKAGE), CHECKSUM, 1)],
  [/is encrypted/, async () => withField(await zipOf(PACKAGE), FLAGS, 0x80001)],
  [/limit of 8 GiB/, async () => withField(await zipOf(PACKAGE), UNPACKED_SIZE, 0xf0000000)],
  [/too many bytes/, async () => withField(await zipOf({ bomb: Buffer.alloc(1 << 24) }), UNPACKED_SIZE, 10)],
  [/limit of 16 nested folders/, () => zipOf({ [`${'a/'.repeat(16)}x`]: '' })],
  [
    /limit of 250000 files/,
    async () => {
      const zip = await zipOf(PACKAGE, { forceZip64Format: true });
      zip.writeUInt32LE(250_001, zip.indexOf('PK\x06\x06') + 32);
      return zip;
    },
  ],
])('an archive is refused with %s', async ([message, make]) => {
  await expectRefusal(make(), message);
});
