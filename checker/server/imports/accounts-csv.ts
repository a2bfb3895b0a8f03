/** Reads accounts from a CSV file as a spreadsheet saves it. */
import { isUtf8 } from 'node:buffer';
import { parse } from 'csv-parse/sync';
import { readUserFile } from '../../base/content.js';
import { errorMessage, UsageError } from '../../base/errors.js';
import { NewUser } from '../api/accounts.js';
import { LIMITS } from '../api/limits.js';
import { toNameKey } from '../store/users.js';
import { type Columns, findColumns, countTitles, hasNameTitle, looksLikeHeader } from './account-columns.js';

const DELIMITERS = [',', ';', '\t'];
/** How many lines to search for the header, which may be below a title. */
const HEADER_LINES = 10;

const LABELS: Readonly<Record<string, string>> = { displayName: 'display name' };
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
  readonly accounts: NewUser[];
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
    throw new Error('the file needs a header row: "name", and if you like "display name" and "password"');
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
    throw new Error('a quotation mark opens here and closes on a later line; remove it');
  if (looksLikeHeader(record, columns))
    throw new Error(`it looks like a second header, after the one on line ${getStartLine(header)}; keep only one`);
  if (record.slice(header.record.length).some(Boolean)) throw new Error('it has more cells than the header');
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
  if (rounded) throw new Error(`the spreadsheet has rounded a number to ${rounded}; format its column as text`);
  if (name?.includes(' '))
    throw new Error(`the name "${name}" has a space; give the names to sign in with in a column "username"`);
  const { data, error } = NewUser.safeParse({
    // In a spreadsheet, a leading apostrophe marks a value such as 007 as text.
    name: name?.replace(/^'/, ''),
    displayName: getCell('displayName')?.replaceAll(/\s+/g, ' '),
    password,
  });
  if (data) return data;
  const key = String(error.issues[0]?.path[0]);
  const isEmpty = error.issues[0]?.code === 'invalid_type';
  throw new Error(`${LABELS[key] ?? key}: ${isEmpty ? 'it is empty' : (error.issues[0]?.message ?? '')}`);
}

export function readAccounts(path: string, isTaken: (name: string) => boolean): AccountsFile {
  const bytes = readUserFile(path);
  let where = '';
  try {
    if (!isUtf8(bytes)) throw new Error('the file is not UTF-8; save it as "CSV UTF-8"');
    const table = parseTable(new TextDecoder().decode(bytes));
    const { header, rows } = table;
    if (rows.length === 0) throw new Error('the file has no accounts');
    if (rows.length > LIMITS.csvRows) throw new Error(`the file has more than the limit of ${LIMITS.csvRows} accounts`);
    const lines = new Map<string, number>();
    where = `line ${getStartLine(header)}: `;
    const columns = findColumns(header.record);
    const accounts = rows.map((row) => {
      where = `line ${getStartLine(row)}: `;
      requireOneAccount(row, table, columns);
      const account = parseAccount(row, columns);
      const earlier = lines.get(toNameKey(account.name));
      if (earlier !== undefined) throw new Error(`the name "${account.name}" is also on line ${earlier}`);
      if (isTaken(account.name)) throw new Error(`the name "${account.name}" is taken`);
      lines.set(toNameKey(account.name), getStartLine(row));
      return account;
    });
    return { accounts, ignoredColumns: listIgnoredColumns(table, columns) };
  } catch (error) {
    throw new UsageError(where + errorMessage(error));
  }
}
