import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../../../checker/server/api/limits.js';
import { folderWith } from '../../../support/files.js';
import { grundy } from '../../../support/grundy.js';
import { addUser, createClient, LONG_WAIT, startServer } from '../../../support/server.js';
import { program, useSharedSite } from '../fixtures.js';

const site = useSharedSite();
const PASSWORD = 'long enough';

const signIn = (name: string, password: string, headers = {}) =>
  site.server.stranger.call('POST', 'session', { name, password }, headers);

async function signInWithCookie({ name, password }: { name: string; password: string }) {
  const { headers, json } = await signIn(name, password);
  const cookie = headers.get('set-cookie')!.split(';')[0];
  const call = (method: string, path: string, body?: unknown, more = {}) =>
    site.server.stranger.call(method, path, body, { cookie, ...more });
  return {
    cookie,
    call,
    csrf: { 'x-csrf-token': json.csrfToken },
    isSignedIn: async () => !!(await call('GET', 'session')).json.user,
  };
}

test('the first start prints a link that makes the admin, once', async ({ onTestFinished }) => {
  const data = join(folderWith(), 'data');
  const { token } = await addUser(data, 'early');
  const server = await startServer({ data });
  onTestFinished(async () => void (await server.stop()));
  expect((await createClient(server.url, token).get('session')).user.name).toBe('early');
  const setUp = async (name: string, token = server.setupLink.split('#')[1]) =>
    (await server.stranger.call('POST', 'setup', { name, password: PASSWORD, token })).status;
  expect(await setUp('eve', 'guess')).toBe(403);
  expect((await Promise.all([setUp('one'), setUp('two')])).sort()).toEqual([201, 403]);
  await server.stop();
  const again = await startServer({ data });
  await again.stop();
  expect(again.setupLink).toBeUndefined();
});

test('the data folder is private, and holds no password, token or session', async () => {
  const { ada, server } = site;
  const session = (await signInWithCookie(ada)).cookie.split('=')[1];
  const files = readdirSync(server.data).filter((name) => name.startsWith('grundy.db'));
  const bytes = files.map((name) => readFileSync(join(server.data, name), 'latin1')).join();
  expect([ada.password, ada.token, session, 'scrypt$'].map((text) => bytes.includes(text))).toEqual([
    false,
    false,
    false,
    true,
  ]);
  expect(statSync(server.data).mode & 0o777).toBe(0o700);
});

describe('a session', () => {
  test('is a cookie that scripts cannot read, and is marked Secure behind a TLS proxy', async () => {
    const cookieFor = async (headers = {}) =>
      (await signIn('ADA ', site.ada.password, headers)).headers.get('set-cookie');
    expect(await cookieFor()).toMatch(/^(?!.*Secure).*HttpOnly.*SameSite=Lax/);
    expect(await cookieFor({ 'x-forwarded-proto': 'https' })).toContain('Secure');
  });

  test('changes nothing without its own CSRF token, or from another site', async () => {
    const ada = await signInWithCookie(site.ada);
    const bob = await signInWithCookie(site.bob);
    const tries = [{}, bob.csrf, { ...ada.csrf, 'sec-fetch-site': 'cross-site' }, ada.csrf];
    const replies = await Promise.all(tries.map((headers) => ada.call('POST', 'submissions', program('AC'), headers)));
    expect(replies.map(({ status }) => status)).toEqual([403, 403, 403, 201]);
    const asForm = Buffer.from(JSON.stringify({ name: 'ada', password: site.ada.password }));
    expect((await ada.call('POST', 'session', asForm, { 'content-type': 'text/plain' })).status).toBe(415);
    await ada.call('DELETE', 'session', undefined, ada.csrf);
    expect([await ada.isSignedIn(), await bob.isSignedIn()]).toEqual([false, true]);
  });

  test('ends, with the token and the live events, when its account is disabled', async () => {
    const cy = await site.server.user('cy');
    const browser = await signInWithCookie(cy);
    const events = await cy.listen();
    await site.admin.send('PATCH', 'users/cy', { disabled: true });
    await expect.poll(() => events.heard.isOpen, LONG_WAIT).toBe(false);
    expect(await browser.isSignedIn()).toBe(false);
    expect([(await cy.call('GET', 'submissions')).status, (await signIn('cy', cy.password)).status]).toEqual([
      401, 401,
    ]);
    await site.admin.send('PATCH', 'users/cy', { disabled: false });
    expect([await browser.isSignedIn(), (await cy.call('GET', 'submissions')).status]).toEqual([false, 401]);
    expect((await signIn('cy', cy.password)).status).toBe(200);
  });
});

test('wrong passwords are rate-limited, without locking out the owner at another address', async () => {
  const { password } = await site.server.user('dee');
  const from = (address: string) => ({ 'x-forwarded-for': address });
  const guesses = Array.from({ length: LIMITS.wrongPasswordsPerAddressAndName + 3 }, () =>
    signIn('dee', 'guess', from('192.0.2.1')),
  );
  const refused = (await Promise.all(guesses)).filter(({ status }) => status === 429);
  expect(refused.map(({ headers }) => Number(headers.get('retry-after')) > 0)).toEqual([true, true, true]);
  expect((await signIn('dee', password, from('192.0.2.2'))).status).toBe(200);
});

test('a password is reset by a one-time link or from the command line, which ends the old sessions', async () => {
  const { admin, server } = site;
  const eli = await server.user('eli');
  const old = await signInWithCookie(eli);
  const token = (await admin.post('users/eli/reset-link')).path.split('#')[1];
  const reset = async () =>
    (await server.stranger.call('POST', 'password-resets', { token, password: PASSWORD })).status;
  expect([await reset(), await reset(), await old.isSignedIn()]).toEqual([200, 403, false]);
  expect([(await signIn('eli', eli.password)).status, (await eli.call('GET', 'submissions')).status]).toEqual([
    401, 401,
  ]);

  const newer = await signInWithCookie({ name: 'eli', password: PASSWORD });
  const { stdout } = await grundy(['user', 'reset', 'eli', '--data', server.data, '--json']);
  expect([await newer.isSignedIn(), await (await signInWithCookie(JSON.parse(stdout))).isSignedIn()]).toEqual([
    false,
    true,
  ]);
});

test.for([[], ['--worker']])('grundy user reset replaces the API token of an account made with %j', async (flags) => {
  const { server } = site;
  const name = `lost${flags.length}`;
  const old = await server.user(name, ...flags);
  const { token } = JSON.parse((await grundy(['user', 'reset', name, '--data', server.data, '--json'])).stdout);
  const statusWith = async (bearer: string) =>
    (await createClient(server.url, bearer).call('GET', 'submissions')).status;
  expect([await statusWith(old.token), await statusWith(token)]).toEqual([401, flags.length > 0 ? 403 : 200]);
});

test('registration is closed until it is opened, and makes only contestants', async () => {
  const register = (name: string) =>
    site.server.stranger.call('POST', 'registrations', { name, password: PASSWORD, role: 'admin' });
  expect((await register('fay')).status).toBe(403);
  await site.admin.send('PUT', 'settings', { registration: true });
  expect((await register('fay')).json.user).toMatchObject({ name: 'fay', role: 'contestant' });
  expect([(await register('FAY')).status, (await register('<b>')).status]).toEqual([409, 400]);
});

test('the last admin cannot be demoted or disabled', async () => {
  for (const change of [{ role: 'contestant' }, { disabled: true }])
    expect((await site.admin.call('PATCH', 'users/admin', change)).json.message).toBe('that would leave no admin');
});

test('an import makes all its accounts or none, with passwords that work', async () => {
  const imported = (text: string) => site.admin.call('POST', 'user-imports', Buffer.from(text));
  expect((await imported('name\ngus\nAda\n')).json.message).toBe('line 3: the name "Ada" is taken');
  const { users, csv } = (await imported(`name,display name,password\ngus,=Gus,\n007,Hal,${PASSWORD}\n`)).json;
  expect(csv).toBe(`\uFEFFname,display name,password\r\ngus,'=Gus,${users[0].password}\r\n'007,Hal,\r\n`);
  expect([(await signIn('gus', users[0].password)).status, (await signIn('007', PASSWORD)).status]).toEqual([200, 200]);
});

test('the passwords in the CSV work, and passwords can be issued again for many accounts', async () => {
  const rowsOf = ({ csv }) =>
    csv
      .trim()
      .split('\r\n')
      .slice(1)
      .map((line: string) => line.split(','));
  const statuses = (rows: string[][]) =>
    Promise.all(rows.map(async ([name, , password]) => (await signIn(name, password)).status));
  const first = rowsOf((await site.admin.call('POST', 'user-imports', Buffer.from('name\n20260001\n0012\n'))).json);
  expect(first.map(([name]) => name)).toEqual(['20260001', "'0012"]);
  expect(await statuses(first)).toEqual([200, 200]);

  const issue = (...names: string[]) => site.admin.call('POST', 'password-issues', { names });
  expect([(await issue('0012', 'nobody')).status, (await issue('0012', 'admin')).status]).toEqual([404, 409]);
  const browser = await signInWithCookie({ name: '0012', password: first[1][2] });
  const second = rowsOf((await issue('20260001', '0012')).json);
  expect([await browser.isSignedIn(), await statuses(first), await statuses(second)]).toEqual([
    false,
    [401, 401],
    [200, 200],
  ]);
});

test('grundy user explains its errors', async () => {
  const said = async (...args: string[]) => {
    const { exitCode, stderr } = await grundy(['user', ...args, '--data', site.server.data]);
    return `${exitCode} ${stderr}`;
  };
  expect(await said('add', 'ADA')).toBe('2 grundy: the name "ADA" is taken');
  expect(await said('add', 'a b')).toMatch(/^2 grundy: the name "a b": expected up to 64 letters/);
  expect(await said('reset', 'nobody')).toBe('2 grundy: nobody is called "nobody"');
});
