/** Reads the user's config.yaml, which adds languages and overrides the built-in ones. */
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { MAX } from '../base/limits.js';
import { tryStat } from '../base/paths.js';
import { suggest } from '../base/suggest.js';
import { closedObject, stringSchema, argumentsSchema, YamlFile } from '../base/yaml-file.js';
import { IMPORT_STYLES, type Language, PLACEHOLDERS } from './language.js';
import { BUILT_IN_LANGUAGES } from './languages.js';

/** The languages that the user gave extensions come first, so they take precedence when two share one. */
export type Languages = readonly Language[];

const FACTOR_ERROR = `expected a factor above 0 and at most ${MAX.timeFactor}`;
export const timeFactorSchema = z
  .number(FACTOR_ERROR)
  .check(z.positive(FACTOR_ERROR), z.lte(MAX.timeFactor, FACTOR_ERROR));

function isValidRegExp(text: string): boolean {
  try {
    return new RegExp(text) instanceof RegExp;
  } catch {
    return false;
  }
}

function configSchema(): z.ZodMiniType<{ languages?: Record<string, object> | null | undefined }> {
  const command = argumentsSchema.check(z.refine((list) => list.length > 0, 'expected a program and its arguments'));
  const pattern = z.string().check(z.refine(isValidRegExp, 'not a regular expression'));
  const language = closedObject({
    name: z.string(),
    extensions: argumentsSchema,
    compile: command,
    flags: argumentsSchema,
    static_flags: argumentsSchema,
    run: command,
    environment: z.record(z.string(), stringSchema),
    locate: argumentsSchema,
    read: z.array(z.string()),
    libraries: z.array(z.string()),
    imports: z.enum(IMPORT_STYLES),
    source_name: z.string().check(z.regex(/^[\w{][\w.{}-]*$/, 'expected a plain file name')),
    keep_bytes: pattern,
    runtime_memory: z.int().check(z.nonnegative()),
    time_factor: timeFactorSchema,
    out_of_memory: pattern,
    install: z.string(),
    self_test: z.string(),
  });
  return closedObject({ languages: z.nullish(z.record(z.string(), z.partial(language))) });
}

export function configPath(): string {
  const { GRUNDY_CONFIG, XDG_CONFIG_HOME } = process.env;
  return GRUNDY_CONFIG || join(XDG_CONFIG_HOME || join(homedir(), '.config'), 'grundy', 'config.yaml');
}

/** Left in a command, a mistyped placeholder would be blamed on the solution. */
function checkPlaceholders(file: YamlFile, key: string, entry: Partial<Language>): void {
  for (const command of ['compile', 'run'] as const) {
    for (const [, name = ''] of (entry[command] ?? []).join(' ').matchAll(/(?<!\$)\{([a-z_]+)\}/g)) {
      if (PLACEHOLDERS.includes(name)) continue;
      throw file.errorAt(['languages', key, command], `unknown placeholder {${name}}. ${suggest(name, PLACEHOLDERS)}`);
    }
  }
}

function applyEntry(file: YamlFile, folder: string, key: string, entry: Partial<Language>): Language {
  checkPlaceholders(file, key, entry);
  const id = key.toLowerCase();
  const base = BUILT_IN_LANGUAGES.find((language) => language.id === id);
  const { extensions, run } = { ...base, ...entry };
  if (!extensions || !run) {
    const hint = suggest(
      id,
      BUILT_IN_LANGUAGES.map((language) => language.id),
    );
    throw file.errorAt(['languages', key], `"${id}" is a new language, so it needs "extensions" and "run". ${hint}`);
  }
  const absolute = (path: string): string =>
    path.startsWith('{') ? path : resolve(folder, path.replace(/^~(?=\/|$)/, homedir()));
  const libraries = (entry.libraries ?? []).map(absolute);
  const missing = libraries.find((path) => !tryStat(path)?.isDirectory());
  if (missing) throw file.errorAt(['languages', key, 'libraries'], `${missing} is not a folder`);
  return {
    name: id,
    ...base,
    ...entry,
    id,
    run,
    libraries,
    extensions: extensions.map((extension) => extension.replace(/^\./, '').toLowerCase()),
    environment: { ...base?.environment, ...entry.environment },
    read: [...(base?.read ?? []), ...(entry.read ?? []).map(absolute)],
  };
}

/** The built-in languages, as changed and added to by the user's YAML file. */
export function loadLanguages(config?: string): Languages {
  const path = resolve(config ?? configPath());
  if (config === undefined && !process.env.GRUNDY_CONFIG && !tryStat(path)) return BUILT_IN_LANGUAGES;
  const file = new YamlFile(path);
  const entries = Object.entries(file.parse(configSchema()).languages ?? {});
  const own = entries.map(([key, entry]) => applyEntry(file, dirname(path), key, entry));
  const first = own.filter((_, at) => 'extensions' in (entries[at]?.[1] ?? {}));
  const builtIn = BUILT_IN_LANGUAGES.map((language) => own.find(({ id }) => id === language.id) ?? language);
  return [...new Set([...first, ...builtIn])];
}
