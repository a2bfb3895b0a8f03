/** Recognises, by name, the files with which other judges and formats decide a verdict. No reader may ignore one. */
import { parse } from 'node:path';
import { type Entry, listEntries } from '../../base/listing.js';
import { extensionOf } from '../../base/paths.js';
import { HEADER_EXTENSIONS } from '../../program/imports.js';
import { isInput } from './stored-tests.js';

const NOT_PROGRAMS = [...HEADER_EXTENSIONS, ...'md txt json yaml yml in out ans o class exe bak orig'.split(' ')];
const DOCUMENTS = 'pdf tex html png jpg jpeg svg log csv'.split(' ');

/** A `validator` checks inputs in some formats and outputs in others. */
export type Role = 'checker' | 'interactor' | 'grader' | 'validator';

const ROLE_NAMES: readonly (readonly [Role, RegExp])[] = [
  ['checker', /^(?:(?:.+[_-])?(?:checker|spj)|check|chk|special_?judge|scorer|output[_-]?validators?)$/],
  ['interactor', /^(?:interact|interactor|interacter|manager)$/],
  ['grader', /^graders?$/],
  ['validator', /^(?:validate|validators?|input[_-]?(?:format_)?validators?)$/],
];

const SETTINGS_NAMES: readonly (readonly [string, RegExp])[] = [
  ["Luogu's or another judge's", /^config\.ya?ml$/],
  ["Lemon's", /\.cdf$/],
  ["an ICPC package's", /^(?:testdata|test_group)\.ya?ml$/],
  ["UOJ's", /^problem\.conf$/],
  ["DMOJ's", /^init\.ya?ml$/],
  ["SYZOJ's", /^data\.ya?ml$/],
  ["CMS's", /^task\.ya?ml$/],
  ["Library Checker's", /^info\.toml$/],
  ["another judge's", /^(?:config\.(?:json|ini)|(?:problem|conf|subtasks)\.(?:json|toml|cfg|ini))$/],
  ['misnamed', /^problem\.(?:ya?ml|xml)\.txt$/],
];

export function stemOf(name: string): string {
  return parse(name).name.toLowerCase();
}

/** The sources among the entries, and those executables that were not built from one of them. */
export function filterPrograms(entries: readonly Entry[]): Entry[] {
  const files = entries.filter(({ name, isFolder }) => !isFolder && !NOT_PROGRAMS.includes(extensionOf(name)));
  const sources = new Set(files.filter(({ name }) => extensionOf(name) !== '').map(({ name }) => stemOf(name)));
  return files.filter(({ name }) => extensionOf(name) !== '' || !sources.has(stemOf(name)));
}

export interface RoleFile extends Entry {
  readonly role: Role;
}

/** The programs among the entries, as files or folders, whose names say that they take part in judging. */
export function findRoleFiles(entries: readonly Entry[]): RoleFile[] {
  const named = entries.flatMap((entry) => {
    if (DOCUMENTS.includes(extensionOf(entry.name))) return [];
    const role = ROLE_NAMES.find(([, pattern]) => pattern.test(stemOf(entry.name)))?.[0];
    return role ? [{ ...entry, role }] : [];
  });
  const programs = filterPrograms(named);
  return named.filter((entry) => {
    if (entry.isFolder) return listEntries(entry.path).length > 0 && !listEntries(entry.path).some(isInput);
    if (extensionOf(entry.name) !== 'exe') return programs.includes(entry);
    return !programs.some(({ name }) => stemOf(name) === stemOf(entry.name));
  });
}

/** The first of the entries that holds a problem's settings in some other format, with whose format that is. */
export function findSettingsFile(entries: readonly Entry[]): { path: string; owner: string } | undefined {
  for (const { name, path, isFolder } of entries) {
    if (isFolder) continue;
    const owner = SETTINGS_NAMES.find(([, pattern]) => pattern.test(name.toLowerCase()))?.[0];
    if (owner !== undefined) return { path, owner };
  }
  return undefined;
}
