import { basename } from 'node:path';
import { readPreview } from '../../base/content.js';
import { UsageError } from '../../base/errors.js';
import { KIB, MAX } from '../../base/limits.js';
import { findSubfolder, listEntries } from '../../base/listing.js';
import { displayPath, tryStat } from '../../base/paths.js';
import type { YamlFile } from '../../base/yaml-file.js';
import { type CheckerProgram, type Io, NO_CHECK } from '../../problem/check.js';
import type { Problem } from '../../problem/problem.js';
import type { Group } from '../../problem/scoring.js';
import type { StoredTest } from '../../problem/tests.js';
import { listTexts } from '../../problem/texts.js';
import { createUnsupportedError } from '../common/unsupported.js';
import { refuseStrayTests, describeMissingTests } from './completeness.js';
import { GRADER_KEYS } from './data-config.js';
import { type DataFolder, listFolders, readData } from './data-tree.js';
import { readDomjudgeSettings } from './domjudge.js';
import { detectLanguageId, languageIdFromCode } from './language-codes.js';
import { readGrader, readLegacyScoring } from './legacy-scores.js';
import { type Metadata, readMetadata } from './metadata.js';
import { readScoring } from './scores.js';
import { readSolutions } from './solutions.js';
import { findDataFolder, listTestsWithInput, readSamples, readStoredTests, readValidatorTests } from './tests.js';
import { findInputValidators, findOutputValidator, requireAgreement, requireGrader } from './validators.js';

const STATEMENT_HEAD_BYTES = 4 * KIB;

function readGroups(data: DataFolder, metadata: Metadata, grader: string | undefined): Group | undefined {
  const sample = findDataFolder(data, 'sample');
  const secret = findDataFolder(data, 'secret');
  const judged = { ...data, members: [sample ?? [], secret ?? []].flat() };
  const folders = listFolders(judged);
  if (!metadata.traits.has('scoring')) {
    if (grader !== undefined)
      throw new UsageError(`${displayPath(grader)}: only a problem of the type scoring may have a grader`);
    const lenient = folders.find((folder) => readGrader(folder).accepts !== 'all' || readGrader(folder).ignoresSample);
    if (lenient)
      throw createUnsupportedError(lenient.path, 'a grader flag that forgives failed tests in a pass-fail problem');
    return undefined;
  }
  // problemtools reads the drafts with the legacy grader.
  if (
    metadata.isLegacy ||
    grader !== undefined ||
    folders.some(({ config }) => GRADER_KEYS.some((key) => key in config))
  )
    return readLegacyScoring(judged, metadata, grader);
  return secret && readScoring(sample, secret);
}

/** The check's own arguments apply to inputs that are not among the package's tests. They are those of the last test. */
function readIoAndCheck(
  validator: string | undefined,
  { traits, isLegacy, maxPasses, mayWriteFiles }: Metadata,
  { settings }: StoredTest,
): Pick<Problem, 'io' | 'check'> {
  const io: Io = { kind: 'streams', maxPasses, mayWriteFiles };
  if (validator === undefined) return { io, check: { kind: 'comparison', comparison: settings?.comparison ?? {} } };
  const program: CheckerProgram = {
    kind: 'program',
    path: validator,
    arguments: settings?.checkArguments ?? [],
    protocol: 'icpc',
    seesSubmission: !isLegacy,
  };
  if (!traits.has('interactive')) return { io, check: program };
  return { io: { ...io, kind: 'interactive', interactor: program }, check: NO_CHECK };
}

/** Of two codes for one language, such as cpp and cppgmp, the shorter is the one that a file's extension gives. */
function readIncluded(folder: string): Record<string, string> {
  const folders = listEntries(findSubfolder(folder, 'include')).filter(({ isFolder }) => isFolder);
  const longestFirst = folders.toSorted((a, b) => b.name.length - a.name.length);
  return Object.fromEntries(longestFirst.map(({ name, path }) => [languageIdFromCode(name), path]));
}

/** A legacy package may have its name only in its statements. */
function readStatementNames(folder: string): Record<string, string> {
  const statements = listTexts({ folder, statements: {} }, 'statement').filter(
    ({ kind, path }) => kind === 'latex' && tryStat(path)?.isFile(),
  );
  return Object.fromEntries(
    statements.flatMap(({ language, path }) => {
      const text = readPreview({ path, length: 0 }, STATEMENT_HEAD_BYTES);
      const name = (/^%%\s*plainproblemname:(.+)/m.exec(text) ?? /\\problemname\{(.+)\}/.exec(text))?.[1];
      return name === undefined ? [] : [[language, name.trim()]];
    }),
  );
}

/** A package in the ICPC format, which docs/packages.md describes. DOMjudge's may lack the YAML file. */
export function readIcpcPackage(folder: string, file: YamlFile | undefined): Problem {
  const domjudge = readDomjudgeSettings(folder);
  const validator = domjudge.validator ?? findOutputValidator(folder);
  const metadata = readMetadata(folder, file, domjudge, validator !== undefined);
  const { traits, isLegacy, constants } = metadata;
  const isCustom = ['custom', 'interactive', 'multi-pass'].some((trait) => traits.has(trait));
  requireAgreement(folder, validator, isCustom || (isLegacy ? false : undefined));
  const [analyser] = listEntries(findSubfolder(folder, 'static_validator'));
  if (analyser) throw createUnsupportedError(analyser.path, 'a static validator');

  const dataFolder = findSubfolder(folder, 'data');
  if (dataFolder === undefined) throw new UsageError(describeMissingTests(folder, 0));
  const ignored: string[] = [];
  const data = readData(dataFolder, metadata, ignored);
  refuseStrayTests(data);
  const incomplete = describeMissingTests(folder, listTestsWithInput(findDataFolder(data, 'secret')).length);
  const grader = listFolders(data).some(({ config }) => config.grading === 'custom')
    ? requireGrader(folder)
    : undefined;
  const scoring = incomplete === undefined ? readGroups(data, metadata, grader) : undefined;
  const stored = readStoredTests(data, metadata);
  const last = stored.at(-1);
  if (!last) throw new UsageError(incomplete);
  if (stored.length > MAX.tests)
    throw new UsageError(`${displayPath(folder)}: more than the limit of ${MAX.tests} tests`);
  return {
    id: basename(folder),
    names: Object.keys(metadata.names).length > 0 ? metadata.names : readStatementNames(folder),
    folder,
    origin: { format: 'icpc', isTrusted: false, isLegacy },
    ...readIoAndCheck(validator, metadata, last),
    limits: metadata.limits,
    timing: metadata.timing,
    tests: { stored, scripted: [], generators: [], ignored, incomplete },
    scoring,
    solutions: readSolutions(folder, isLegacy),
    modules: {},
    build: {
      constants,
      included: readIncluded(folder),
      languages: metadata.languages?.map(languageIdFromCode),
      dialects: grader === undefined ? undefined : { [grader]: { language: detectLanguageId(grader) } },
    },
    statements: { samples: readSamples(data, metadata) },
    validation: { validators: findInputValidators(folder), tests: readValidatorTests(data, metadata) },
  };
}
