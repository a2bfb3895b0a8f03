/** Reads accounts from a CSV file as a spreadsheet saves it. */
import { isUtf8 } from 'node:buffer';
import { CsvError, parse } from 'csv-parse/sync';
import { readUserFile } from '../../base/content.js';
import { errorMessage } from '../../base/errors.js';
import { msg, nest } from '../../i18n/message.js';
import { GroupName, NewUser } from '../api/accounts.js';
import type { Person } from '../api/index.js';
import { LIMITS } from '../api/limits.js';
import { HttpError } from '../base/http-error.js';
import { toNameKey } from '../store/users.js';
import { type Columns, findColumns, countTitles, hasNameTitle, looksLikeHeader } from './account-columns.js';

const DELIMITERS = [',', ';', '\t'];
/** How many lines to search for the header, which may be below a title. */
const HEADER_LINES = 10;

/** A spreadsheet saves a long student number in scientific notation, which loses its last digits. */
const ROUNDED_NUMBER = /^\d(?:[.,]\d+)?E\+\d\d$/;

interface CsvRow {
  readonly record: string[];
  readonly info: { readonly lines: number };
}

function parseLines(text: string, delimiter: string, lastLine?: number): CsvRow[] {
  return parse(text, {
    delimiter,
    info: true,
    trim: true,
    relax_column_count: true,
    skip_records_with_empty_values: true,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_quotes: true,
    ...(lastLine !== undefined && { to_line: lastLine, skip_records_with_error: true }),
  }) as unknown as CsvRow[];
}

interface CsvTable {
  readonly delimiter: string;
  readonly header: CsvRow;
  readonly rows: CsvRow[];
}

export interface AccountsFile {
  /** Those that do not exist yet. */
  readonly accounts: NewUser[];
  /** The user names in each group. They include accounts that exist already. */
  readonly groups: ReadonlyMap<string, readonly string[]>;
  /** The titles of the non-empty columns that were not used. */
  readonly ignoredColumns: string[];
}

/** Detects a title such as "Name,Class 3B", which looks like a header but has the real header below it. */
function isTitleAbove({ record }: CsvRow, next: CsvRow | undefined): boolean {
  if (!next || !hasNameTitle(next.record)) return false;
  const countUnknown = (cells: string[]): number => cells.filter(Boolean).length - countTitles(cells);
  return (
    countTitles(next.record) > countTitles(record) || (countUnknown(record) > 0 && countUnknown(next.record) === 0)
  );
}

function findHeader(lines: CsvRow[]): CsvRow | undefined {
  return lines.find((line, index) => hasNameTitle(line.record) && !isTitleAbove(line, lines[index + 1]));
}

function parseTable(text: string): CsvTable {
  const countTitlesWith = (delimiter: string): number =>
    countTitles(findHeader(parseLines(text, delimiter, HEADER_LINES))?.record ?? []);
  const [delimiter] = DELIMITERS.filter(countTitlesWith).sort(
    (one, other) => countTitlesWith(other) - countTitlesWith(one),
  );
  const lines = delimiter === undefined ? [] : parseLines(text, delimiter);
  const header = findHeader(lines);
  if (!header || delimiter === undefined)
    throw new HttpError(400, 'the file needs a header row: "name", and if you like "display name" and "password"');
  return { delimiter, header, rows: lines.slice(lines.indexOf(header) + 1) };
}

function listExtraLines(cell: string): string[] {
  return cell.split(/\r\n?|\n/).slice(1);
}

function getStartLine({ record, info }: CsvRow): number {
  return info.lines - record.flatMap(listExtraLines).length;
}

/**
 * Rejects a row that is not exactly one account. A cell may contain a line break, but if the next line looks like a
 * row, a stray quotation mark has merged two rows.
 */
function requireOneAccount({ record }: CsvRow, { delimiter, header }: CsvTable, columns: Columns): void {
  const containsNextRow = (cell: string, index: number): boolean =>
    listExtraLines(cell).some(
      (line) => line.includes(delimiter) || index === columns.name || index === columns.password,
    );
  if (record.some(containsNextRow))
    throw new HttpError(400, 'a quotation mark opens here and closes on a later line; remove it');
  if (looksLikeHeader(record, columns))
    throw new HttpError(
      400,
      msg('it looks like a second header, after the one on line {line}; keep only one', { line: getStartLine(header) }),
    );
  if (record.slice(header.record.length).some(Boolean)) throw new HttpError(400, 'it has more cells than the header');
}

function listIgnoredColumns({ header, rows }: CsvTable, columns: Columns): string[] {
  const used = Object.values(columns);
  return header.record.flatMap((title, index) =>
    used.includes(index) || !rows.some(({ record }) => record[index]) ? [] : [title || `column ${index + 1}`],
  );
}

function parseAccount({ record }: CsvRow, columns: Columns): NewUser {
  const getCell = (column: keyof Columns): string | undefined => record[columns[column] ?? -1] || undefined;
  const name = getCell('name');
  const password = getCell('password');
  const rounded = [name, password].find((cell) => ROUNDED_NUMBER.test(cell ?? ''));
  if (rounded)
    throw new HttpError(
      400,
      msg('the spreadsheet has rounded a number to {rounded}; format its column as text', { rounded }),
    );
  if (name?.includes(' '))
    throw new HttpError(
      400,
      msg('the name "{name}" has a space; give the names to sign in with in a column "username"', { name }),
    );
  const { data, error } = NewUser.safeParse({
    // In a spreadsheet, a leading apostrophe marks a value such as 007 as text.
    name: name?.replace(/^'/, ''),
    displayName: getCell('displayName')?.replaceAll(/\s+/g, ' '),
    password,
  });
  if (data) return data;
  const [issue] = error.issues;
  if (issue?.path[0] === 'password')
    throw new HttpError(
      400,
      (password?.length ?? 0) < 8 ? 'password: expected at least 8 characters' : 'password: it is too long',
    );
  if (issue?.path[0] === 'displayName')
    throw new HttpError(400, 'display name: expected up to 100 printable characters');
  throw new HttpError(400, name ? 'name: expected up to 64 letters, digits and "_.@+-"' : 'name: it is empty');
}

/** A cell may name several groups, with semicolons between them. */
function parseGroups({ record }: CsvRow, columns: Columns): string[] {
  const names = (record[columns.group ?? -1] ?? '')
    .split(/[;；]/)
    .map((name) => name.replaceAll(/\s+/g, ' ').trim().replace(/^'/, ''));
  return names.filter(Boolean).map((name) => {
    if (GroupName.safeParse(name).success) return name;
    throw new HttpError(
      400,
      msg('"{name}" cannot name a group: expected up to 100 characters, with a letter or a digit', { name }),
    );
  });
}

/** Runs `work`, and puts the row's line number before any error. */
function atLine<Value>(row: CsvRow, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof HttpError)) throw error;
    throw new HttpError(400, msg('line {line}: {reason}', { line: getStartLine(row), reason: nest(error.reason) }));
  }
}

function readTable(path: string): CsvTable {
  const bytes = readUserFile(path);
  if (!isUtf8(bytes)) throw new HttpError(400, 'the file is not UTF-8; save it as "CSV UTF-8"');
  try {
    return parseTable(new TextDecoder().decode(bytes));
  } catch (error) {
    throw error instanceof CsvError
      ? new HttpError(400, msg('the file is not valid CSV: {cause}', { cause: errorMessage(error) }))
      : error;
  }
}

/**
 * `findAccount` looks a name up. An account that exists may be listed only to join groups: with no password, and with
 * no display name but its own, since another would mean another person.
 */
export function readAccounts(path: string, findAccount: (name: string) => Person | undefined): AccountsFile {
  const table = readTable(path);
  const { header, rows } = table;
  if (rows.length === 0) throw new HttpError(400, 'the file has no accounts');
  if (rows.length > LIMITS.csvRows)
    throw new HttpError(400, msg('the file has more than the limit of {limit} accounts', { limit: LIMITS.csvRows }));
  const columns = atLine(header, () => findColumns(header.record));
  const lines = new Map<string, number>();
  const accounts: NewUser[] = [];
  const groups = new Map<string, string[]>();
  function readRow(row: CsvRow): void {
    requireOneAccount(row, table, columns);
    const account = parseAccount(row, columns);
    const { name, displayName, password } = account;
    const joined = parseGroups(row, columns);
    const line = lines.get(toNameKey(name));
    if (line !== undefined) throw new HttpError(400, msg('the name "{name}" is also on line {line}', { name, line }));
    lines.set(toNameKey(name), getStartLine(row));
    const existing = findAccount(name);
    const isSame = password === undefined && [undefined, existing?.name, existing?.displayName].includes(displayName);
    if (!existing) accounts.push(account);
    else if (columns.group === undefined || !isSame)
      throw new HttpError(400, msg('the name "{name}" is taken', { name }));
    for (const group of joined) {
      const members = groups.get(group) ?? [];
      members.push(name);
      groups.set(group, members);
    }
  }
  for (const row of rows) atLine(row, () => readRow(row));
  return { accounts, groups, ignoredColumns: listIgnoredColumns(table, columns) };
}
