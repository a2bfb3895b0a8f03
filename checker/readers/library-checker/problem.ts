import { basename, dirname, join } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { MAX, requireWithin } from '../../base/limits.js';
import { listEntries } from '../../base/listing.js';
import { displayPath, tryRealPath, tryStat } from '../../base/paths.js';
import { STREAMS } from '../../problem/check.js';
import { DEFAULT_LIMITS, type Limits } from '../../problem/limits.js';
import type { Problem } from '../../problem/problem.js';
import { findTestlib, mentions, TESTLIB_HEADER } from '../common/testlib.js';
import { requireContained } from '../common/containment.js';
import { findCommonFolder } from './common-folder.js';
import { formatParamsHeader, readInfo } from './info.js';
import { MODEL_SOLUTION, readSolutions } from './solutions.js';
import { readStatements } from './statement.js';
import { readTests } from './tests.js';

/** info.toml sets only the time limit. The memory limit is that of Library Checker's own judge, which has no output limit. */
const LIMITS: Limits = {
  ...DEFAULT_LIMITS,
  memoryMib: 1024,
  minOutputMib: 256,
  compileSeconds: 60,
  toolSeconds: 120,
  toolMemoryMib: 4096,
};

/** The hashes of the tests were made under this standard. */
const DIALECT = { standard: 'c++17' };

function requireFile(path: string): string {
  if (!tryStat(path)?.isFile()) throw new UsageError(`${displayPath(path)}: no such file, and the problem needs it`);
  return path;
}

/** A function-style solution is built with these: the driver first, and then the headers that it may include. */
function listGraderFiles(folder: string, common: string | undefined): string[] | undefined {
  const driver = join(folder, 'grader', 'grader.cpp');
  if (!tryStat(driver)?.isFile()) return undefined;
  const headers = [...listEntries(common), ...listEntries(dirname(driver))].filter(({ name }) =>
    /\.h(pp)?$/.test(name),
  );
  return [driver, ...headers.map(({ path }) => path)];
}

/** A problem of yosupo06/library-checker-problems, which docs/library-checker.md describes. */
export function readLibraryCheckerProblem(folder: string, infoPath: string): Problem {
  const info = readInfo(infoPath);
  const timeSeconds = requireWithin(`${displayPath(infoPath)}: timelimit`, info.timelimit, MAX.timeSeconds, 'seconds');
  const checker = requireFile(join(folder, info.checker));
  const reference = requireFile(join(folder, 'sol', MODEL_SOLUTION));
  const common = findCommonFolder(folder);
  if (common !== undefined) requireContained(common);
  else if (mentions(checker, TESTLIB_HEADER) && findTestlib(checker, folder) === undefined) {
    throw new UsageError(
      `${displayPath(folder)}: it needs the common/ folder of library-checker-problems. Keep the problem in that repository, or copy common/ into it.`,
    );
  }
  const tests = readTests(folder, infoPath, info);
  const solutions = readSolutions(folder, info);
  const verifier = join(folder, info.verifier);
  const programs = [
    checker,
    verifier,
    ...solutions.map(({ path }) => path),
    ...tests.scripted.map((test) => test.generator),
  ];
  return {
    id: basename(folder),
    names: info.title === undefined ? {} : { en: info.title },
    folder,
    origin: { format: 'library-checker', isTrusted: false },
    io: STREAMS,
    check: { kind: 'program', path: checker, arguments: [], protocol: 'testlib' },
    limits: { ...LIMITS, timeSeconds },
    tests,
    reference: { kind: 'program', path: reference },
    solutions,
    modules: {},
    build: {
      dialects: Object.fromEntries(programs.map((path) => [path, DIALECT])),
      headers: {
        folders: common === undefined ? [] : [common],
        generated: { [join(tryRealPath(folder) ?? folder, 'params.h')]: formatParamsHeader(info) },
      },
      grader: listGraderFiles(folder, common),
    },
    statements: { files: { statement: readStatements(folder, info), solution: [] } },
    validation: {
      validators: tryStat(verifier) ? [{ name: basename(verifier), path: verifier, protocol: 'testlib' }] : [],
      tests: [],
    },
  };
}
