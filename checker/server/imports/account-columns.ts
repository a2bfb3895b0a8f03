/** Identifies the columns of an accounts file from the titles in its header. */
import { joinWithAnd, msg, type Message } from '../../i18n/message.js';
import { HttpError } from '../base/http-error.js';

/** In order of preference, in lower case and without spaces. */
const NAME_TITLES = ['username', 'login', 'user', '用户名', 'name'];
/** These are used for the user name only if no column has one of the titles above. */
const NUMBER_TITLES = ['account', 'userid', '账号', '帐号', 'studentid', 'studentnumber', '学号', '考号', '工号'];
const DISPLAY_NAME_TITLES = ['displayname', 'fullname', '姓名', 'name'];
const GROUP_TITLES = ['groups', 'group', 'class', '分组', '小组', '班级'];
const PASSWORD_TITLE = /(?:password|passwd|passcode|pwd|密码|密碼|口令)$/;
const MENTIONS_PASSWORD = /passw|密码|密碼|口令/;

/** These titles are also plausible user names. */
const ORDINARY_NAMES = ['user', 'login', 'account'];

export interface Columns {
  readonly name: number;
  readonly displayName: number | undefined;
  readonly password: number | undefined;
  readonly group: number | undefined;
}

/** Normalises case and removes punctuation and bracketed notes, as in "Password (8 letters)*". */
function normalizeTitle(title: string): string {
  return title
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/\([^()]*\)|[\s_*:-]/g, '');
}

function isNameTitle(key: string): boolean {
  return NAME_TITLES.includes(key) || NUMBER_TITLES.includes(key);
}

export function countTitles(cells: readonly string[]): number {
  return cells
    .map(normalizeTitle)
    .filter(
      (key) => isNameTitle(key) || [...DISPLAY_NAME_TITLES, ...GROUP_TITLES].includes(key) || PASSWORD_TITLE.test(key),
    ).length;
}

export function hasNameTitle(cells: readonly string[]): boolean {
  return cells.map(normalizeTitle).some(isNameTitle);
}

/** Whether a row below the header is more likely another header than an account. */
export function looksLikeHeader(cells: readonly string[], { name }: Columns): boolean {
  const key = normalizeTitle(cells[name] ?? '');
  if (isNameTitle(key) && !ORDINARY_NAMES.includes(key)) return true;
  return hasNameTitle(cells) && countTitles(cells) >= Math.min(2, cells.filter(Boolean).length);
}

/** Throws if a column is ambiguous, because a wrong guess would create accounts that nobody can sign in to. */
export function findColumns(header: readonly string[]): Columns {
  const keys = header.map(normalizeTitle);
  const quoteTitles = (indexes: number[]): Message => joinWithAnd(indexes.map((index) => `"${header[index] ?? ''}"`));
  const findMatching = (matches: (key: string) => boolean): number[] =>
    keys.flatMap((key, index) => (matches(key) ? [index] : []));
  function pickOne(what: Message, choices: number[][]): number | undefined {
    const found = choices.find((indexes) => indexes.length > 0) ?? [];
    if (found.length > 1)
      throw new HttpError(
        400,
        msg('the columns {titles} could each be the {what}; keep one', { titles: quoteTitles(found), what }),
      );
    return found[0];
  }
  const findByTitles = (titles: string[]): number[][] => titles.map((title) => findMatching((key) => key === title));

  const password = pickOne(msg('password'), [findMatching((key) => PASSWORD_TITLE.test(key))]);
  const ambiguous = password === undefined ? findMatching((key) => MENTIONS_PASSWORD.test(key)) : [];
  if (ambiguous.length > 0)
    throw new HttpError(
      400,
      msg('if the column {titles} holds passwords, call it "password"; otherwise remove it', {
        titles: quoteTitles(ambiguous),
      }),
    );
  return {
    name: pickOne(msg('user name'), findByTitles([...NAME_TITLES, ...NUMBER_TITLES])) ?? 0,
    displayName: pickOne(msg('display name'), findByTitles(DISPLAY_NAME_TITLES)),
    password,
    group: pickOne(msg('group'), findByTitles(GROUP_TITLES)),
  };
}
