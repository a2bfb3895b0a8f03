/** Recognises a Hydro problem, without loading its reader. */
import { readHeadText } from '../../base/content.js';
import { MAX } from '../../base/limits.js';
import { type Entry, findSubfolder, listEntries } from '../../base/listing.js';
import { tryStat, withFileErrors } from '../../base/paths.js';

export const HYDRO_CONFIG_NAME = /^config\.ya?ml$/i;

/** Luogu's config.yml has a key for each test's file instead, and many other programs have a file of that name. */
const HYDRO_KEY =
  /^[\ufeff{]?\s?["']?(?:type|time|memory|subtasks|cases|checker|checker_type|filename|langs|time_limit_rate)["']?\s*:/m;

function isHydroConfig({ name, path }: Entry): boolean {
  if (!HYDRO_CONFIG_NAME.test(name) || !tryStat(path)?.isFile()) return false;
  return HYDRO_KEY.test(withFileErrors(path, () => readHeadText({ path, length: 0 }, MAX.yamlBytes)));
}

/** The folder in which an exported problem has its tests and its config.yaml. */
export function findTestdata(entries: readonly Entry[]): string | undefined {
  return entries.find(({ name, isFolder }) => isFolder && name.toLowerCase() === 'testdata')?.path;
}

/** Whether Hydro's config.yaml is among the entries, or in their testdata/. */
export function hasHydroConfig(entries: readonly Entry[]): boolean {
  return entries.some(isHydroConfig) || listEntries(findTestdata(entries)).some(isHydroConfig);
}

/** `spec` is the value of the folder's problem.yaml. An exported problem need not have a config.yaml. */
export function isHydroProblem(folder: string, entries: readonly Entry[], spec: unknown): boolean {
  const has = (key: string): boolean => typeof spec === 'object' && spec !== null && key in spec;
  if (has('pid') || (has('title') && findTestdata(entries) !== undefined)) return true;
  // An ICPC package may hold another tool's config.yaml.
  return hasHydroConfig(entries) && (spec === undefined || findSubfolder(folder, 'data', 'secret') === undefined);
}
