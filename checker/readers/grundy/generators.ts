/** The generators/ of a Grundy folder, with their settings in problem.yaml. */
import { parse } from 'node:path';
import * as z from 'zod/mini';
import { MAX } from '../../base/limits.js';
import { findSubfolder, listEntries, naturalKey, sortedBy } from '../../base/listing.js';
import { suggest } from '../../base/suggest.js';
import { chooseUnusedName } from '../../base/unused-name.js';
import { closedObject, stringSchema, type YamlFile } from '../../base/yaml-file.js';
import type { GeneratorCall, GeneratorFile } from '../../problem/tests.js';
import { filterPrograms, stemOf } from '../common/judging-files.js';
import { splitScriptLine } from '../common/script-line.js';
import { isTypeScript } from '../common/typescript.js';
import { findProgram, toCode } from './code.js';

const DEFAULT_SEEDS = 10;
const MAX_NAME_LENGTH = 60;

const SETTINGS = closedObject({
  count: z.optional(z.int().check(z.gte(1), z.lte(MAX.tests))),
  args: z.optional(
    z.array(z.union([z.array(stringSchema), stringSchema], { error: 'expected words, as in "n=5 type=path"' }), {
      error: 'expected a list, with the arguments of one test in each entry',
    }),
  ),
});

export const GENERATORS = z.nullish(z.record(z.string(), SETTINGS));

type Settings = z.infer<typeof SETTINGS>;

/** A test is named after its arguments, so that a subtask's pattern still finds it when the list changes. */
function nameCall(args: readonly string[], taken: ReadonlySet<string>): string {
  const words = args.join('_').replaceAll(/[^\p{L}\p{N}_=.+-]+/gu, '-');
  const stem = Array.from(words).slice(0, MAX_NAME_LENGTH).join('') || 'default';
  return chooseUnusedName(stem, (name) => taken.has(name));
}

function readCalls(file: YamlFile, generator: string, entries: NonNullable<Settings['args']>): GeneratorCall[] {
  const names = new Set<string>();
  const lines = new Set<string>();
  return entries.map((entry, index) => {
    const fault = (message: string): Error =>
      file.errorAt(['generators', generator, 'args', index], `${generator}: ${JSON.stringify(entry)} ${message}`);
    if (typeof entry === 'string' && entry.split('"').length % 2 === 0) throw fault('has a quote that is not closed');
    const args = typeof entry === 'string' ? splitScriptLine(entry) : entry;
    if (args.some((word) => word.includes('\0'))) throw fault('has a null character');
    if (lines.has(JSON.stringify(args)))
      throw fault('is there twice, and would make the same test. Add a word that changes the seed.');
    lines.add(JSON.stringify(args));
    const name = nameCall(args, names);
    names.add(name);
    return { name, arguments: args };
  });
}

function readSettings(file: YamlFile, generator: string, settings?: Settings): Pick<GeneratorFile, 'seeds' | 'calls'> {
  if (!settings) return { seeds: DEFAULT_SEEDS };
  const { count, args } = settings;
  if (count !== undefined && args === undefined) return { seeds: count };
  if (count === undefined && args?.length) return { seeds: 0, calls: readCalls(file, generator, args) };
  throw file.errorAt(['generators', generator], `${generator}: give either a "count" of seeds or a list of "args"`);
}

export function readGenerators(folder: string, file: YamlFile, given: z.infer<typeof GENERATORS>): GeneratorFile[] {
  const settings = new Map(Object.entries(given ?? {}));
  const programs = filterPrograms(listEntries(findSubfolder(folder, 'generators'))).filter(
    ({ name }) => !name.startsWith('_'),
  );
  const names = programs.map(({ name }) => name).filter((name) => !isTypeScript(name));
  const unknown = [...settings.keys()].find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const advice = isTypeScript(unknown) ? 'A TypeScript generator lists its own tests.' : suggest(unknown, names);
    throw file.errorAt(['generators', unknown], `generators/ has no program "${unknown}". ${advice}`);
  }
  return sortedBy(programs, ({ name }) => naturalKey(name)).map(({ name, path }) => ({
    name: parse(name).name,
    ...toCode(findProgram(stemOf(name), programs) ?? path),
    ...readSettings(file, name, settings.get(name)),
  }));
}
