/** What DOMjudge keeps beside problem.yaml: domjudge-problem.ini and .timelimit. */
import { join } from 'node:path';
import { FLOAT, quoteToken } from '../../../generators/base/tokens.js';
import { MAX, requireWithin } from '../../base/limits.js';
import { readText } from '../../base/content.js';
import { UsageError } from '../../base/errors.js';
import { listEntries, findSubfolder } from '../../base/listing.js';
import { displayPath, tryStat } from '../../base/paths.js';
import { suggest } from '../../base/suggest.js';
import { createUnsupportedError } from '../common/unsupported.js';

const JUDGING_KEYS = ['timelimit', 'special_run', 'special_compare', 'special_compare_args'];
/** Other keys, such as a balloon's colour, do not affect judging. */
const SOUNDS_LIKE_JUDGING = /limit|time|mem|special|compare|valid/;

export interface DomjudgeSettings {
  readonly name: string | undefined;
  readonly seconds: number | undefined;
  /** The program that `special_run` or `special_compare` names. */
  readonly validator: string | undefined;
  /** The words of `validation` that they imply. */
  readonly traits: readonly string[];
  readonly checkArguments: string[] | undefined;
}

function readSmallText(path: string): string | undefined {
  return tryStat(path) && readText(path, MAX.yamlBytes);
}

function parseSeconds(path: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!FLOAT.test(text.trim()))
    throw new UsageError(`${displayPath(path)}: expected a time limit in seconds, such as 2.5`);
  return requireWithin(`${displayPath(path)}: the time limit`, Number(text), MAX.timeSeconds, 'seconds');
}

function parseIni(ini: string): Map<string, string> {
  const text = readSmallText(ini) ?? '';
  const [malformed] = /^(?![ \t]*[\w-]+[ \t]*=)[^\S\r\n]*(?:time_?limit|special_).*/im.exec(text) ?? [];
  if (malformed) throw new UsageError(`${displayPath(ini)}: expected "key = value", not ${quoteToken(malformed)}`);
  const lines = text.matchAll(/^[ \t]*([\w-]+)[ \t]*=[ \t]*(?:"(.*)"|'(.*)'|([^;\r\n]*))/gm);
  const values = new Map(Array.from(lines, ([, key = '', ...forms]) => [key.toLowerCase(), forms.join('').trim()]));
  const unknown = [...values.keys()].find((key) => SOUNDS_LIKE_JUDGING.test(key) && !JUDGING_KEYS.includes(key));
  if (unknown !== undefined)
    throw new UsageError(`${displayPath(ini)}: unknown key "${unknown}". ${suggest(unknown, JUDGING_KEYS)}`);
  return values;
}

export function readDomjudgeSettings(folder: string): DomjudgeSettings {
  const ini =
    listEntries(folder).find(({ name }) => name.toLowerCase() === 'domjudge-problem.ini')?.path ??
    join(folder, 'domjudge-problem.ini');
  const timeFile = join(folder, '.timelimit');
  const values = parseIni(ini);
  // An export holds the executable that a key names. DOMjudge's stock ones are called "run" and "compare".
  const findExecutable = (role: 'run' | 'compare'): string | undefined => {
    const id = values.get(`special_${role}`) || undefined;
    const path = listEntries(findSubfolder(folder, 'output_validators')).find(
      ({ name, isFolder }) => isFolder && name === id,
    )?.path;
    if (path !== undefined || id === undefined || id === role) return path;
    throw createUnsupportedError(ini, `special_${role} without its program in output_validators/${id}`);
  };
  const interactor = findExecutable('run');
  const checker = findExecutable('compare');
  if (interactor && checker && interactor !== checker)
    throw createUnsupportedError(ini, 'special_run together with another program as special_compare');
  return {
    name: values.get('name') || undefined,
    seconds: parseSeconds(timeFile, readSmallText(timeFile)) ?? parseSeconds(ini, values.get('timelimit')),
    validator: interactor ?? checker,
    traits: interactor ? ['custom', 'interactive'] : checker ? ['custom'] : [],
    checkArguments: values.get('special_compare_args')?.match(/\S+/g) ?? undefined,
  };
}
