import { expect, test } from 'vitest';
import { LIMITS } from '../../../checker/server/api/limits.js';
import { readAccounts } from '../../../checker/server/files/accounts.js';
import { fileWith } from '../../support/files.js';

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
  ['with a broken line and a number as text', CLEAN.replace(', of', ',\n of').replace('007', "'007")],
])('a file %s gives the same accounts', ([, content]) => {
  expect(read(content)).toEqual([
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
  [/Quote Not Closed/, `${CLEAN}cy,"Cy\n`],
  [/limit of 5000/, `name\n${'a\n'.repeat(LIMITS.csvRows + 1)}`],
] as const)('a file is refused with %s', ([message, content]) => {
  expect(() => read(content)).toThrow(message);
});
