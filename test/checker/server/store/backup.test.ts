import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Database, openDatabase, readSchemaVersion } from '../../../../checker/server/store/database.js';
import { MIGRATIONS } from '../../../../checker/server/store/migrations/index.js';
import { WriteLock } from '../../../../checker/server/store/write-lock.js';
import { fileWith, folderWith } from '../../../support/files.js';
import { grundy } from '../../../support/grundy.js';
import { zipOf } from '../../../support/packages.js';
import { addUser, createClient, startServer } from '../../../support/server.js';
import { echoPackage, startOwnSite, plan, program, submit } from '../fixtures.js';

async function said(...args: string[]) {
  const { exitCode, stderr } = await grundy(args);
  return `${exitCode} ${stderr}`;
}

test('a backup that is taken during submissions restores to a server that finishes judging them', async (context) => {
  const { server, admin, ada } = await startOwnSite(context);
  await admin.send('PUT', 'problems/sent', await zipOf(echoPackage()));
  await admin.post('contests', plan('round', { problems: ['sent'] }));
  const entry = { problem: 'sent', contest: 'round' };
  const first = await ada.submitAndWait(program('WA', entry));
  const waiting = await submit(ada, 'slow', entry);
  const file = join(folderWith(), 'round.backup');
  const data = join(folderWith(), 'restored');
  const backup = grundy(['backup', '--data', server.data, '--out', file]);
  for (let count = 0; count < 30 && backup.exitCode === null; count++) await submit(admin, 'AC', entry);
  expect([(await backup).exitCode, statSync(file).mode & 0o777]).toEqual([0, 0o600]);
  await server.stop();

  expect(await said('restore', file, '--data', data)).toMatch(/^0 /);
  const restored = await startServer({ data });
  context.onTestFinished(async () => void (await restored.stop()));
  const adaAgain = createClient(restored.url, ada.token);
  expect(await adaAgain.get('submissions/1')).toEqual(first);
  expect((await adaAgain.waitUntilDone(waiting)).verdict).toBe('AC');
  expect((await adaAgain.get('contests/round/scoreboard')).own).toMatchObject({ score: 1, cells: [{ tries: 2 }] });
});

test('backup and restore overwrite no data, and say why', async () => {
  const data = folderWith();
  const empty = folderWith();
  const file = join(folderWith(), 'backup');
  await addUser(data, 'ada');
  expect(await said('backup', '--data', empty, '--out', file)).toMatch(/^2 .*no server has kept its data here$/);
  expect(await said('backup', '--data', data, '--out', join(data, 'grundy.db'))).toMatch(
    /^2 .*outside the data folder$/,
  );
  expect(await said('backup', '--data', data, '--out', join(file, 'a/b'))).toMatch(/^2 /);
  expect(await said('backup', '--data', data, '--out', file)).toMatch(/^0 /);
  expect(await said('restore', file, '--data', data)).toMatch(/^2 .*it holds data already/);
  for (const broken of ['', 'words', readFileSync(file).subarray(0, 20_000)])
    expect(await said('restore', fileWith('backup', broken), '--data', empty)).toMatch(/^2 .*not a Grundy backup/);
  expect(readdirSync(empty)).toEqual([]);
});

test('a backup replaces an earlier backup, and no other file', async () => {
  const data = folderWith();
  const other = folderWith();
  const folder = folderWith({ 'results.csv': 'rank,name\n' });
  await Promise.all([addUser(data, 'ada'), addUser(other, 'bob')]);
  new Database(join(folder, 'notes.db')).execute('CREATE TABLE notes (text); PRAGMA user_version = 1');
  for (const file of [join(folder, 'results.csv'), join(folder, 'notes.db'), join(other, 'grundy.db')]) {
    const before = readFileSync(file);
    expect(await said('backup', '--data', data, '--out', file)).toMatch(/^2 .*it exists and is not a backup/);
    expect(readFileSync(file).equals(before)).toBe(true);
  }
  for (let count = 0; count < 2; count++)
    expect(await said('backup', '--data', data, '--out', join(folder, 'round #1?.backup'))).toMatch(/^0 /);
  expect(readdirSync(folder)).toEqual(['notes.db', 'results.csv', 'round #1?.backup']);
});

test('one process at a time writes to a database, or checkpoints it', () => {
  const data = folderWith();
  openDatabase(data).close();
  const lockPath = join(data, 'write.lock');
  const impatient = new Database(join(data, 'grundy.db'), 0, new WriteLock(lockPath, 0));
  const writes = [
    () => impatient.run('UPDATE settings SET registration = true'),
    () => impatient.insert('INSERT INTO programs (language, source) VALUES (:c, :c)', { c: 'c' }),
    () => impatient.transaction(() => undefined),
    () => impatient.execute('PRAGMA wal_checkpoint'),
  ];
  new WriteLock(lockPath, 0).hold(() => {
    for (const write of writes) expect(write).toThrow(/locked/);
    expect(impatient.queryNumber('SELECT count(*) FROM settings')).toBe(1);
  });
  for (const write of writes) expect(write).not.toThrow();
  const server = openDatabase(data);
  server.transaction(() => expect(() => new WriteLock(lockPath, 0).hold(() => undefined)).toThrow(/locked/));
});

test('a second server refuses a data folder or a port that is in use', async (context) => {
  const { server } = await startOwnSite(context);
  expect(await said('serve', '--data', server.data, '--port', '0')).toMatch(/^2 .*another server is using it/);
  expect(await said('serve', '--data', folderWith(), '--port', String(server.port))).toMatch(/^2 .*the port is in use/);
});

describe('migrations', () => {
  function dataWith(script: string) {
    const data = folderWith();
    const database = new Database(join(data, 'grundy.db'));
    database.execute(script);
    database.close();
    return data;
  }

  test.for([...MIGRATIONS.keys(), MIGRATIONS.length])('bring version %i up to date, and keep its rows', (version) => {
    const old = [...MIGRATIONS.slice(0, version), 'CREATE TABLE kept AS SELECT 7', `PRAGMA user_version = ${version}`];
    const database = openDatabase(dataWith(old.join(';')));
    onTestFinished(() => database.close());
    expect([readSchemaVersion(database), database.queryNumber('SELECT * FROM kept')]).toEqual([MIGRATIONS.length, 7]);
    expect(database.queryOne('PRAGMA journal_mode')).toEqual({ journal_mode: 'wal' });
  });

  test('that fail change nothing', () => {
    const data = dataWith('CREATE TABLE judgings (id)');
    expect(() => openDatabase(data)).toThrow(/judgings already exists/);
    expect(new Database(join(data, 'grundy.db')).queryAll('SELECT name FROM sqlite_schema')).toEqual([
      { name: 'judgings' },
    ]);
  });

  test("leave a newer Grundy's data alone", async () => {
    const data = dataWith(`PRAGMA user_version = ${MIGRATIONS.length + 1}`);
    expect(await said('serve', '--data', data, '--port', '0')).toMatch(/^2 .*a newer Grundy wrote it$/);
  });
});
