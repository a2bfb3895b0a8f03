import { expect, test } from 'vitest';
import {
  confirm,
  fill,
  follow,
  checkAccessibility,
  press,
  download,
  see,
  signIn,
  withChromium,
} from '../../../support/browser.js';
import { fileWith } from '../../../support/files.js';
import { withSite } from '../site.js';

const site = withSite();
const { visit, expectConsoleError } = withChromium();

const visitAccounts = async () => visit(`${site.url}/admin/accounts`, await site.signedIn('admin'));

test('a wrong password shows an error, and the right one leads to the requested page', async () => {
  const password = await site.ensureAccount('forgetful');
  const page = await visit(`${site.url}/submissions`);
  await fill(page, { 'User name': 'forgetful', Password: 'not this one' });
  await press(page, 'Sign in');
  await see(page.getByRole('alert'), /password/);
  await expectConsoleError(/401/);
  await signIn(page, 'forgetful', password);
  await see(page, 'Your submissions');
  await page.goto('/admin');
  await see(page, 'This page is for admins.');
  await checkAccessibility(page, 'not-found');
});

test('anyone can make an account once the admin opens registration', async () => {
  const page = await visit(`${site.url}/register`);
  await see(page, 'Registration is closed.');
  const admin = await visitAccounts();
  await Promise.all([admin.waitForResponse('**/settings'), admin.getByLabel('Open registration').check()]);
  await page.goto('/sign-in');
  await follow(page, 'Make an account');
  await fill(page, { 'Display name': '新人', 'User name': 'newcomer', Password: 'correct horse' });
  await checkAccessibility(page, 'register');
  await press(page, 'Make the account');
  await see(page.getByRole('banner'), '新人');
});

test('an added account gets a password, and a reset link sets another', async () => {
  const admin = await visitAccounts();
  await fill(admin, { 'User name': 'late' });
  await press(admin, 'Add the account');
  const page = await visit(`${site.url}/sign-in`);
  await signIn(page, 'late', await admin.getByRole('figure', { name: 'Password' }).locator('pre').innerText());

  await press(admin, 'Edit late');
  await press(admin, 'Make a password reset link');
  const link = await admin.getByRole('figure', { name: 'Reset link' }).locator('pre').innerText();
  await checkAccessibility(admin, 'edit-account');
  const elsewhere = await visit(link);
  await fill(elsewhere, { 'New password': 'a fresh password' });
  await checkAccessibility(elsewhere, 'reset');
  await press(elsewhere, 'Set the password');
  await see(elsewhere.getByRole('banner'), 'late');
});

test('a user changes their password and makes a token that the API accepts', async () => {
  const page = await visit(`${site.url}/account`, await site.signedIn('scripter'));
  await fill(page, { 'Current password': await site.ensureAccount('scripter'), 'New password': 'a fresh password' });
  await press(page, 'Change the password');
  await see(page, 'Changed.');
  await confirm(page, 'Make a new token');
  const token = await page.getByRole('figure', { name: 'Your token' }).locator('pre').innerText();
  const response = await fetch(`${site.url}/api/v1/session`, { headers: { Authorization: `Bearer ${token}` } });
  expect((await response.json()).user.name).toBe('scripter');
  await checkAccessibility(page, 'account');
});

test('a stale form changes only what was edited in it', async () => {
  await site.ensureAccount('stale');
  const admin = await visitAccounts();
  await press(admin, 'Edit stale');
  const api = site.admin;
  await api.send('PATCH', 'users/stale', { disabled: true });
  await fill(admin.getByRole('dialog'), { 'Display name': 'Renamed' });
  await press(admin, 'Save');
  await see(admin.getByRole('table'), 'Renamed');
  expect((await api.get('users')).find(({ name }) => name === 'stale')).toMatchObject({ disabled: true });
});

test("an import's passwords survive a visit to another tab, and can be issued again", async () => {
  const admin = await visitAccounts();
  await admin
    .getByLabel('CSV file')
    .setInputFiles(fileWith('class.csv', '学号,姓名,Seat\n20260001,张伟,1\n20260002,李娜,2\n'));
  await press(admin, 'Import');
  await see(admin, 'These columns were ignored: Seat.');
  await follow(admin, 'Queue');
  await follow(admin, 'Accounts');
  expect(await download(admin, 'Save their passwords')).toMatch(/^20260001,张伟,[\w-]{19}\r$/m);

  await admin.reload();
  await admin.getByLabel('Find an account').fill('2026');
  await admin.getByLabel('Select every contestant that matches').check();
  await checkAccessibility(admin, 'selected-accounts');
  await confirm(admin, 'Issue new passwords');
  await see(admin, 'Issued new passwords for 2 accounts.');
  const [name, , password] = (await download(admin, 'Save their passwords')).split('\r\n')[2].split(',');
  await checkAccessibility(admin, 'issued-passwords');
  const page = await visit(`${site.url}/sign-in`);
  await signIn(page, name, password);
  await see(page.getByRole('banner'), '李娜');
});
