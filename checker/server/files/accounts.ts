/** Reads accounts from a CSV file as a spreadsheet saves it. */
import { isUtf8 } from 'node:buffer';
import { parse } from 'csv-parse/sync';
import { readUserFile } from '../../content.js';
import { messageOf, UsageError } from '../../errors.js';
import { NewUser } from '../api/accounts.js';
import { LIMITS } from '../api/limits.js';
import { keyOfName } from '../store/users.js';

const DELIMITERS = [',', ';', '\t'];
/** How far down the header may be, under a title. */
const HEADER_LINES = 10;

/** The titles that each column may have, best first, in lower case and without spaces. */
const TITLES = {
  name: ['username', 'login', 'user', '用户名', 'name'],
  displayName: ['displayname', 'fullname', '姓名', 'name'],
  password: ['password', '密码'],
};
const LABELS: Readonly<Record<string, string>> = { displayName: 'display name' };
/** What a spreadsheet makes of a long student number. Its last digits are lost. */
const ROUNDED_NUMBER = /^\d(?:[.,]\d+)?E\+\d\d$/;

interface Line {
  readonly record: string[];
  readonly info: { readonly lines: number };
}

function linesOf(text: string, delimiter: string, lastLine?: number): Line[] {
  return parse(text, {
    ...{ delimiter, info: true, trim: true, relax_column_count: true, skip_records_with_empty_values: true },
    ...{ record_delimiter: ['\r\n', '\n', '\r'], relax_quotes: true },
    ...(lastLine !== undefined && { to_line: lastLine, skip_records_with_error: true }),
  }) as unknown as Line[];
}

function columnOf({ record }: Line, titles: readonly string[]): number | undefined {
  const cells = record.map((cell) => cell.toLowerCase().replaceAll(/[\s_-]/g, ''));
  return titles.map((title) => cells.indexOf(title)).find((index) => index >= 0);
}

function tableOf(text: string): [header: Line, rows: Line[]] {
  const isHeader = (line: Line): boolean => columnOf(line, TITLES.name) !== undefined;
  const delimiter = DELIMITERS.find((tried) => linesOf(text, tried, HEADER_LINES).some(isHeader));
  const lines = delimiter === undefined ? [] : linesOf(text, delimiter);
  const header = lines.find(isHeader);
  if (!header) throw new Error('the file needs a header row: "name", and if you like "display name" and "password"');
  return [header, lines.slice(lines.indexOf(header) + 1)];
}

function accountOf({ record }: Line, header: Line): NewUser {
  if (record.slice(header.record.length).some(Boolean)) throw new Error('it has more cells than the header');
  const cellOf = (titles: readonly string[]): string | undefined => record[columnOf(header, titles) ?? -1] || undefined;
  const [name, password] = [cellOf(TITLES.name), cellOf(TITLES.password)];
  const rounded = [name, password].find((cell) => ROUNDED_NUMBER.test(cell ?? ''));
  if (rounded) throw new Error(`the spreadsheet has rounded a number to ${rounded}; format its column as text`);
  if (name?.includes(' '))
    throw new Error(`the name "${name}" has a space; give the names to sign in with in a column "username"`);
  const { data, error } = NewUser.safeParse({
    // An apostrophe is how a spreadsheet is told that 007 is text.
    name: name?.replace(/^'/, ''),
    displayName: cellOf(TITLES.displayName)?.replaceAll(/\s+/g, ' '),
    password,
  });
  if (data) return data;
  const key = String(error.issues[0]?.path[0]);
  const isEmpty = error.issues[0]?.code === 'invalid_type';
  throw new Error(`${LABELS[key] ?? key}: ${isEmpty ? 'it is empty' : (error.issues[0]?.message ?? '')}`);
}

export function readAccounts(path: string, isTaken: (name: string) => boolean): NewUser[] {
  const bytes = readUserFile(path);
  let where = '';
  try {
    if (!isUtf8(bytes)) throw new Error('the file is not UTF-8; save it as "CSV UTF-8"');
    const [header, rows] = tableOf(new TextDecoder().decode(bytes));
    if (rows.length === 0) throw new Error('the file has no accounts');
    if (rows.length > LIMITS.csvRows) throw new Error(`the file has more than the limit of ${LIMITS.csvRows} accounts`);
    const lines = new Map<string, number>();
    return rows.map((row) => {
      where = `line ${row.info.lines}: `;
      const account = accountOf(row, header);
      const earlier = lines.get(keyOfName(account.name));
      if (earlier !== undefined) throw new Error(`the name "${account.name}" is also on line ${earlier}`);
      if (isTaken(account.name)) throw new Error(`the name "${account.name}" is taken`);
      lines.set(keyOfName(account.name), row.info.lines);
      return account;
    });
  } catch (error) {
    throw new UsageError(where + messageOf(error));
  }
}
