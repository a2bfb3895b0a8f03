import type { Dialect } from '../../problem/code.js';
import type { BuildSettings } from '../../problem/problem.js';
import type { Config } from './config.js';
import type { DataFiles } from './data-files.js';

/** Grundy's ids, by Hydro's key for a language or by the part before its dot. Any other key is kept as it is. */
const IDS = new Map([
  ['cc', 'cpp'],
  ['py', 'python'],
  ['py.py2', 'python2'],
  ['py.pypy3', 'pypy'],
  ['pas', 'pascal'],
  ['kt', 'kotlin'],
  ['cs', 'csharp'],
  ['rs', 'rust'],
  ['js', 'javascript'],
]);

function toLanguageId(key: string): string {
  const [family = key] = key.split('.');
  return IDS.get(key) ?? IDS.get(family) ?? family;
}

function readDialects({ checker, interactor, validator }: Config, files: DataFiles): Record<string, Dialect> {
  return Object.fromEntries(
    [checker, interactor, validator].flatMap((program) => {
      if (!program || typeof program === 'string' || !program.lang || program.lang === 'auto') return [];
      const path = files.find(program.file);
      return path === undefined ? [] : [[path, { language: toLanguageId(program.lang) }]];
    }),
  );
}

export function readBuildSettings(config: Config, files: DataFiles): BuildSettings {
  const { langs } = config;
  return {
    languages: langs?.length ? [...new Set(langs.map(toLanguageId))] : undefined,
    dialects: readDialects(config, files),
  };
}

/** Where Hydro has several keys for one of Grundy's languages, the highest rate counts. */
export function readTimeFactors({ time_limit_rate }: Config): Record<string, number> | undefined {
  const lowestFirst = Object.entries(time_limit_rate ?? {}).sort(([, a], [, b]) => a - b);
  return lowestFirst.length > 0
    ? Object.fromEntries(lowestFirst.map(([key, rate]) => [toLanguageId(key), rate]))
    : undefined;
}
