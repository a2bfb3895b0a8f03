/** A library's config.toml, as verification-helper and competitive-verifier read it. */
import { join } from 'node:path';
import * as z from 'zod/mini';
import { readUserFile } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { displayPath, tryStat } from '../base/paths.js';
import { closedObject } from '../base/yaml-file.js';

/** competitive-verifier is told where its file is, and these two places are the usual ones. */
const LOCATIONS = ['.verify-helper/config.toml', '.competitive-verifier/config.toml', 'config.toml'];
/** These keys affect only documents, and which tests those tools run again. */
const HARMLESS_KEYS = ['bundle', 'list_dependencies', 'list_dependencies_backend', 'verification_file_suffix'];
const EXTENSION_BY_TABLE = new Map([
  ['rust', 'rs'],
  ['haskell', 'hs'],
  ['ruby', 'rb'],
]);

const ENVIRONMENT = closedObject({ CXX: z.string(), CXXFLAGS: z.optional(z.array(z.string())) });
const CPP = z.looseObject({ environments: z.optional(z.array(ENVIRONMENT)), read_macros: z.optional(z.boolean()) });
const SCHEMA = z.object({
  languages: z._default(z.catchall(z.object({ cpp: z.optional(CPP) }), z.looseObject({})), {}),
});

export type CppEnvironment = z.infer<typeof ENVIRONMENT>;

export interface LibraryConfig {
  readonly path: string | undefined;
  /** A C++ test must pass with each of these. With none, Grundy's own compiler and flags are used. */
  readonly environments: readonly CppEnvironment[];
  readonly readsMacros: boolean;
  /** By extension, the key that Grundy can't follow, if the file has one for that language. */
  readonly unsupportedKeys: ReadonlyMap<string, string>;
}

export function listConfigPaths(folder: string): string[] {
  return LOCATIONS.map((name) => join(folder, name));
}

/** A config.toml at the top may belong to some other tool. */
function isLibraryConfig(path: string, index: number): boolean {
  if (!tryStat(path)?.isFile()) return false;
  return (
    index < LOCATIONS.length - 1 || /\b(?:CXX|read_macros|execute|compile)\s*=/.test(readUserFile(path).toString())
  );
}

export async function readLibraryConfig(folder: string): Promise<LibraryConfig> {
  const [path, other] = listConfigPaths(folder).filter(isLibraryConfig);
  if (path === undefined) return { path, environments: [], readsMacros: true, unsupportedKeys: new Map() };
  if (other !== undefined)
    throw new UsageError(`${displayPath(path)} and ${displayPath(other)} both say how to build the tests; keep one`);
  const { readTomlFile } = await import('../base/toml-file.js');
  const { cpp = {}, ...others } = readTomlFile(path, SCHEMA).languages;
  const { environments = [], read_macros: readsMacros = true, ...rest } = cpp;
  const unsupportedKeys = Object.entries({ ...others, cpp: rest }).flatMap(([table, settings]) => {
    const key = Object.keys(settings).find((name) => !HARMLESS_KEYS.includes(name));
    return key === undefined ? [] : [[EXTENSION_BY_TABLE.get(table) ?? table, `languages.${table}.${key}`] as const];
  });
  return { path, environments, readsMacros, unsupportedKeys: new Map(unsupportedKeys) };
}
