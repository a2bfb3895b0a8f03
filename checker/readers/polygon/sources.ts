/** What problem.xml says of the files that its programs are built from and run with. */
import { tryStat } from '../../base/paths.js';
import type { Dialect } from '../../problem/code.js';
import type { Element } from './descriptor.js';

/** Types are spelt as in cpp.g++17, cpp.gcc14-64-msys2-g++23, cpp.ms2017 and python.pypy2. */
function parseDialect(type = ''): Dialect {
  const year = /\+\+(11|14|17|20|23|26)(?!\d)/.exec(type)?.[1] ?? (type === 'cpp.ms2017' ? '17' : undefined);
  // Older compilers know a standard only by its provisional name.
  const standard = year && `gnu++${{ 23: '2b', 26: '2c' }[year] ?? year}`;
  const language = /^(?:python\.?|(?:python\.)?pypy)2/.test(type) ? 'python2' : undefined;
  // Codeforces compiles both pas.dpr and pas.fpc in Delphi's dialect.
  return {
    language,
    standard,
    isForWindows: true,
    isDelphi: type.startsWith('pas.'),
    prefersPypy: type.includes('pypy3'),
  };
}

export function readDialects(problem: Element): Record<string, Dialect> {
  const programs = [
    ...problem.all('files', 'executables', 'executable'),
    ...problem.all('assets', 'checker'),
    ...problem.all('assets', 'interactor'),
    ...problem.all('assets', 'validators', 'validator'),
    ...problem.all('assets', 'solutions', 'solution'),
  ];
  return Object.fromEntries(
    programs.flatMap((program) =>
      [...program.all('source'), ...program.all('copy')].map((file) => [
        file.path('@path'),
        parseDialect(file.get('@type') ?? program.first('source')?.get('@type')),
      ]),
    ),
  );
}

/** The resource files that are there: all of them, or those that are meant for one asset when it runs. */
export function readResources(problem: Element, asset?: 'checker' | 'interactor'): string[] {
  const lists = (file: Element, list: string, item: string, name: string): boolean =>
    file.all(list, item).some((element) => element.get('@name')?.toLowerCase() === name);
  return problem
    .all('files', 'resources', 'file')
    .filter((file) => !asset || (lists(file, 'assets', 'asset', asset) && lists(file, 'stages', 'stage', 'run')))
    .map((file) => file.path('@path'))
    .filter((path) => tryStat(path)?.isFile());
}
