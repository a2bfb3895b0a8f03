import { basename } from 'node:path';
import * as z from 'zod/mini';
import { UsageError } from '../../base/errors.js';
import { MAX } from '../../base/limits.js';
import { type Entry, findSubfolder, listEntries } from '../../base/listing.js';
import { displayPath, extensionOf } from '../../base/paths.js';
import { stringSchema, type YamlFile } from '../../base/yaml-file.js';
import type { InputValidator } from '../../problem/code.js';
import type { Solution } from '../../problem/expectation.js';
import { DEFAULT_LIMITS } from '../../problem/limits.js';
import { EMPTY_PARTS, type Problem, type TextFile } from '../../problem/problem.js';
import { aggregate } from '../../problem/scoring.js';
import { TEXT_KINDS } from '../../problem/texts.js';
import { requireSoundDependencies } from '../common/dependencies.js';
import { findTestdata, HYDRO_CONFIG_NAME } from '../common/hydro-files.js';
import { filterPrograms, findSettingsFile, stemOf } from '../common/judging-files.js';
import { createUnsupportedError } from '../common/unsupported.js';
import { readSolutions } from '../icpc/solutions.js';
import { type Config, readConfig } from './config.js';
import { DataFiles } from './data-files.js';
import { getFileName, readIoAndCheck } from './judging.js';
import { readBuildSettings, readTimeFactors } from './languages.js';
import { readSubtasks } from './subtasks.js';
import { createTests } from './tests.js';

const STATEMENT_NAME = /^problem(?:[_.]([a-z_]+))?\.\w+$/i;

const misplacedKey = z.optional(z.never({ error: 'in a Hydro problem, this belongs in config.yaml' }));
const createLimitSchema = (max: number): z.ZodMiniType<number | null | undefined> =>
  z.nullish(z.number().check(z.positive(), z.lte(max)));

/** Its other keys are the site's records, such as the owner and the number of submissions. */
const SPEC = z.looseObject({
  title: z.nullish(stringSchema),
  name: z.nullish(stringSchema),
  limits: z.nullish(
    z.looseObject({ time_limit: createLimitSchema(MAX.timeSeconds), memory: createLimitSchema(MAX.memoryMib) }),
  ),
  ...Object.fromEntries(
    [
      'time',
      'memory',
      'time_limit',
      'memory_limit',
      'checker',
      'subtasks',
      'config',
      'validation',
      'validator_flags',
    ].map((key) => [key, misplacedKey]),
  ),
});

/** It lies with the tests, or beside testdata/. */
function findConfig(entries: readonly Entry[], files: DataFiles): Config {
  const near = [...new Map([...files.top, ...entries].map((entry) => [entry.path, entry])).values()];
  const [config, second] = near.filter(({ name }) => HYDRO_CONFIG_NAME.test(name));
  if (config && second)
    throw new UsageError(
      `${displayPath(config.path)} and ${displayPath(second.path)} are two configurations; keep one`,
    );
  // With its own file, Hydro looks at no other.
  const other = config ? undefined : findSettingsFile(near);
  if (other)
    throw createUnsupportedError(other.path, `a Hydro problem with ${basename(other.path)} for its config.yaml`);
  return config ? readConfig(config.path) : { path: files.folder };
}

function readTextFiles(entries: readonly Entry[], findLanguage: (name: string) => string | undefined): TextFile[] {
  return entries.flatMap(({ name, path }) => {
    const kind = TEXT_KINDS.get(extensionOf(name));
    const language = findLanguage(name);
    return kind && language !== undefined ? [{ language, kind, path }] : [];
  });
}

function findStatementLanguage(name: string): string | undefined {
  const match = STATEMENT_NAME.exec(name);
  return match ? (match[1] ?? 'en').toLowerCase().replaceAll('_', '-') : undefined;
}

/** The model solutions are those in std/, and a source called std. */
function listSolutions(folder: string, entries: readonly Entry[], files: DataFiles): Solution[] {
  const loose = [...entries, ...files.top].filter(({ name }) => stemOf(name) === 'std');
  const paths = filterPrograms([...listEntries(findSubfolder(folder, 'std')), ...loose]).map(({ path }) => path);
  const models = [...new Set(paths)].map((path): Solution => ({
    name: path.slice(folder.length + 1),
    path,
    expectations: [{ permitted: ['AC'] }],
  }));
  return [...models, ...readSolutions(folder)];
}

function listValidators({ validator, path }: Config, files: DataFiles): InputValidator[] {
  const name = validator && getFileName(validator);
  return name ? [{ name, path: files.require(name, path), protocol: 'testlib' }] : [];
}

/** A problem that Hydro exported, or tests with its config.yaml. docs/hydro.md describes both. */
export function readHydroProblem(folder: string, entries: readonly Entry[], specFile: YamlFile | undefined): Problem {
  const spec = specFile?.parse(SPEC);
  const testdata = findTestdata(entries);
  const files = new DataFiles(testdata ?? folder);
  const own = findConfig(entries, files);
  const config = { ...own, time: spec?.limits?.time_limit ?? own.time, memory: spec?.limits?.memory ?? own.memory };
  const ignored: string[] = [];
  const subtasks = readSubtasks(config, files, spec !== undefined && testdata !== undefined, ignored);
  const fullScore = subtasks.flatMap(({ cases }) => cases).find(({ score }) => score > 0)?.score ?? 0;
  const { io, check } = readIoAndCheck(config, files, fullScore);
  const { stored, groups, limits } = createTests(subtasks, check.kind === 'comparison');
  requireSoundDependencies(groups, (message) => new UsageError(`${displayPath(config.path)}: ${message}`));
  const maxScore = aggregate(
    'sum',
    groups.map((group) => group.maxScore ?? 0),
  );
  const statement = readTextFiles(entries, findStatementLanguage);
  const language = statement[0]?.language ?? 'en';
  const title = spec?.title ?? spec?.name;
  return {
    ...EMPTY_PARTS,
    id: basename(folder),
    names: title ? { [language]: title } : {},
    folder,
    origin: { format: 'hydro', isTrusted: false },
    io,
    check,
    limits: { ...DEFAULT_LIMITS, ...limits, timeFactors: readTimeFactors(config) },
    tests: { stored, scripted: [], generators: [], ignored },
    scoring: { name: '', members: groups, aggregation: 'sum', maxScore },
    solutions: listSolutions(folder, entries, files),
    build: readBuildSettings(config, files),
    statements: {
      files: { statement, solution: readTextFiles(listEntries(findSubfolder(folder, 'solution')), () => language) },
    },
    validation: { validators: listValidators(config, files), tests: [] },
  };
}
