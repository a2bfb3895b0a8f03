/** A test's hint and description, which are stored beside it as in the ICPC format. */
import * as z from 'zod/mini';
import { closedObject, stringSchema, toYaml, YamlFile } from '../../base/yaml-file.js';
import { UsageError } from '../../base/errors.js';
import type { TestNotes } from '../../problem/tests.js';
import type { Listing } from './folder-tree.js';

/** In a package, a hint is a sentence that another judge shows as it is. Only a legacy one has no NAME.yaml. */
export type NotesStyle = 'folder' | 'package' | 'legacy';

const HINT_START = 'This test is aimed at: ';
const KEYS = { hint: z.nullish(stringSchema), description: z.nullish(stringSchema) };
const YAML_EXTENSION = /\.ya?ml$/i;

/** The files that hold the notes, by their extensions. `otherKeys` go into NAME.yaml too. */
export function formatTestNotes(
  { catches, description }: TestNotes,
  style: NotesStyle,
  otherKeys: object = {},
): Map<string, string> {
  const hint = catches === undefined || style === 'folder' ? catches : `${HINT_START}${catches}.`;
  const keys = { ...otherKeys, hint, description };
  const files = new Map<string, string>();
  if (style === 'legacy') {
    if (hint !== undefined) files.set('hint', `${hint}\n`);
    if (description !== undefined) files.set('desc', `${description}\n`);
  } else if (Object.values(keys).some((value) => value !== undefined)) {
    files.set('yaml', toYaml(keys));
  }
  return files;
}

/** A hint that Grundy did not word is left out. It may give the solution away, and its authors did not publish it. */
export function parsePackageNotes(hint: unknown, description: unknown): TestNotes {
  const sentence = typeof hint === 'string' ? hint.trim() : '';
  return {
    ...(sentence.startsWith(HINT_START) && { catches: sentence.slice(HINT_START.length).replace(/\.$/, '') }),
    ...(typeof description === 'string' && { description: description.trim() }),
  };
}

function toNotes({ hint, description }: Partial<Record<keyof typeof KEYS, string | null | undefined>>): TestNotes {
  return { ...(hint && { catches: hint.trim() }), ...(description && { description: description.trim() }) };
}

/** In a Grundy folder, any other key is refused, since it might be meant to change a verdict. */
export function readStrictNotes(path: string): TestNotes {
  const file = new YamlFile(path);
  const keys = typeof file.value === 'object' ? Object.keys(file.value ?? {}) : [];
  const other = keys.find((key) => !Object.hasOwn(KEYS, key));
  if (other === undefined) return toNotes(file.parse(closedObject(KEYS)));
  throw file.errorAt(
    [other],
    'a Grundy folder has no settings for single tests, only "hint" and "description". Put limits and output_validator_args in problem.yaml.',
  );
}

/** Beside plain tests, a YAML file may be anything. */
export function readLooseNotes(path: string): TestNotes {
  try {
    return toNotes(new YamlFile(path).parse(closedObject(KEYS)));
  } catch (error) {
    if (error instanceof UsageError) return {};
    throw error;
  }
}

/** Gives each test NAME.in the notes in its NAME.yaml. */
export function withTestNotes<Some extends { readonly input: string }>(
  tests: readonly Some[],
  listings: readonly Listing[],
  read: (path: string) => TestNotes,
): readonly (Some & TestNotes)[] {
  const files = listings.flatMap(({ others }) => others.filter(({ name }) => YAML_EXTENSION.test(name)));
  if (files.length === 0) return tests;
  const paths = new Map(files.map(({ path }) => [path.replace(YAML_EXTENSION, '.in').toLowerCase(), path]));
  return tests.map((test) => {
    const path = paths.get(test.input.toLowerCase());
    return path === undefined ? test : { ...test, ...read(path) };
  });
}
