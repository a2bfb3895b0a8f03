import { expect, test } from 'vitest';
import { LIMITS } from '../../../../checker/server/api/limits.js';
import { readAccounts } from '../../../../checker/server/imports/accounts-csv.js';
import { fileWith } from '../../../support/files.js';

const read = (content: string | Buffer) => readAccounts(fileWith('class.csv', content), () => false);
const CLEAN = 'name,display name,password\nada,"Ada, of 3B",long enough\n007,张伟,\n';

test.for([
  ['clean', CLEAN],
  ['from Excel', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')},,\r\n,,\r\n`],
  ['from an old Mac', CLEAN.replaceAll('\n', '\r')],
  ['with semicolons', 'sep=;\nname;display name;password\nada;Ada, of 3B;long enough\n007;张伟;'],
  ['with tabs', 'name\tdisplay name\tpassword\nada\tAda, of 3B\tlong enough\n007\t张伟\t\n'],
  ['under a title', `Class list,,\n\n${CLEAN}`],
  ['with other columns', 'Seat, Password ,Name,User Name\n1,long enough,"Ada, of 3B", ada \n2,,张伟,007\n'],
  ['in Chinese', CLEAN.replace(/.*/, '用户名,姓名,密码')],
  ['with student numbers', CLEAN.replace(/.*/, '学号,姓名,初始密码')],
  ['with a longer title for the password', CLEAN.replace('password', 'Initial Password (8+)*')],
  ['under a title that starts like a header', `Name,Class 3B\n${CLEAN}`],
  [
    'with semicolons, under a title with a comma',
    `Name,Class 3B\n${CLEAN.replace(/.*/, 'name;display name;password').replaceAll(/,(?! )/g, ';')}`,
  ],
  ['with a broken line and a number as text', CLEAN.replace(', of', ',\n of').replace('007', "'007")],
])('a file %s gives the same accounts', ([, content]) => {
  expect(read(content).accounts).toEqual([
    { name: 'ada', displayName: 'Ada, of 3B', password: 'long enough', role: 'contestant' },
    { name: '007', displayName: '张伟', role: 'contestant' },
  ]);
});

test.for([
  [/needs a header row/, 'ada,Ada\n'],
  [/has no accounts/, 'name\n'],
  [/UTF-16/, Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
  [/save it as "CSV UTF-8"/, Buffer.from('name\nzoë\n', 'latin1')],
  [/^line 4: the name "ADA" is also on line 2/, `${CLEAN}ADA\n`],
  [/^line 4: name: it is empty/, `${CLEAN},Nobody\n`],
  [/^line 4: password: expected at least 8/, `${CLEAN}cy,,short\n`],
  [/^line 4: it has more cells/, `${CLEAN}cy,Cy,the younger,long enough\n`],
  [/^line 4: .* rounded a number to 2.023E\+11/, `${CLEAN}2.023E+11\n`],
  [/^line 2: .* a column "username"/, 'name\nAda Lovelace\n'],
  [/^line 4: .* second header, after the one on line 1/, `${CLEAN}username,display name,password\ncy\n`],
  [/^line 3: .* second header/, 'name\nada\nusername\nbob\n'],
  [/^line 3: .* second header/, 'Name,Class 3B\nTeacher,Ms\nusername,password\nada\n'],
  [/^line 4: a quotation mark opens here/, `${CLEAN}cy,"Cy,\ndee,Dee",\n`],
  [/^line 1: the columns "old password" and "new password" could each/, 'name,old password,new password\nada\n'],
  [/^line 1: if the column "password for Grundy" holds passwords/, 'name,password for Grundy\nada\n'],
  [/Quote Not Closed/, `${CLEAN}cy,"Cy\n`],
  [/limit of 5000/, `name\n${'a\n'.repeat(LIMITS.csvRows + 1)}`],
] as const)('a file is refused with %s', ([message, content]) => {
  expect(() => read(content)).toThrow(message);
});

test('non-empty columns that are not used are reported', () => {
  expect(read('Seat,username,,Notes\n1,user,x,\n')).toMatchObject({
    accounts: [{ name: 'user' }],
    ignoredColumns: ['Seat', 'column 3'],
  });
});
