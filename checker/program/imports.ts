/** Finds the local files that a source may import, by pattern matching in each language. */
import { extensionOf } from '../base/paths.js';
import { listDirectives } from './directives.js';
import type { ImportStyle } from './language.js';

interface Imports {
  /** The paths that a source's imports may refer to, relative to its own folder. */
  readonly candidates: (source: string, stem: string) => string[];
  /** Only these are ever copied, so test data never is. */
  readonly extensions: readonly string[];
  readonly searchesIncludeFolders?: true;
}

/** Only these are copied from outside a solution's folder, where other files may be other people's solutions. */
export const HEADER_EXTENSIONS = ['h', 'hh', 'hpp', 'hxx', 'h++', 'inc', 'inl', 'ipp', 'tcc', 'tpp'];

const SCRIPT_EXTENSIONS = ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'];

/** Each is tried with every class name in the source. */
const MAX_JAVA_WILDCARDS = 8;

export interface Include {
  readonly name: string;
  readonly isQuoted: boolean;
}

/** A macro that stands for the name of a header counts too, since `#include NAME` may follow in any file. */
function readInclude(directive: string, rest: string): Include[] {
  if (directive !== 'include' && directive !== 'define') return [];
  const operand = directive === 'define' ? rest.replace(/^\w+\s+/, '') : rest;
  const [, quoted, name = quoted] = /^(?:"([^"]+)"|<([^>]+)>)/.exec(operand) ?? [];
  const counts = name !== undefined && (directive === 'include' || HEADER_EXTENSIONS.includes(extensionOf(name)));
  return counts ? [{ name, isQuoted: quoted !== undefined }] : [];
}

/** The `#include`s of a C or C++ source, except those in comments, in raw strings and under `#if 0`. */
export function listIncludes(source: string): Include[] {
  const includes: Include[] = [];
  let skippedDepth = 0;
  for (const [directive, rest] of listDirectives(source)) {
    if (skippedDepth === 0) {
      includes.push(...readInclude(directive, rest));
      if (directive === 'if' && rest.trim() === '0') skippedDepth = 1;
    } else if (directive.startsWith('if')) skippedDepth++;
    else if (directive === 'endif' || (skippedDepth === 1 && directive.startsWith('el'))) skippedDepth--;
  }
  return includes;
}

function findCaptures(source: string, pattern: RegExp): string[] {
  return Array.from(source.matchAll(pattern), (match) => match[1] ?? '');
}

/** `a.b` may be a/b.py or a/b/__init__.py, and needs each package above it. */
function listPythonCandidates(module: string): string[] {
  const name = module.replace(/^\.+/, '');
  const above = '../'.repeat(Math.max(0, module.length - name.length - 1));
  const parts = name.split('.').slice(0, 16);
  return parts
    .map((_, last) => above + parts.slice(0, last + 1).join('/'))
    .flatMap((path) => [`${path}.py`, `${path}/__init__.py`]);
}

function findPythonImports(source: string): string[] {
  const statements = source.matchAll(
    /\b(?:from[ \t]+([\w.]{1,200})[ \t]+)?import\b[ \t]*(\([^()]{0,2000}\)|[\w., \t]{1,2000})/g,
  );
  return Array.from(statements).flatMap(([, from, list = '']) => {
    const names = list.split(',').flatMap((item) => /[\w.]+/.exec(item)?.[0] ?? []);
    return from === undefined ? names : names.map((name) => (from.endsWith('.') ? from + name : `${from}.${name}`));
  });
}

/** A class may lie beside the source, or in the folder of a package that it imports. */
function listJavaCandidates(source: string): string[] {
  const own = new Set(findCaptures(source, /\b(?:class|interface|enum|record)\s+(\w+)/g));
  const names = [...new Set(findCaptures(source, /\b([A-Z]\w*)/g))].filter((name) => !own.has(name));
  const [ownPackage = ''] = findCaptures(source, /^\s{0,99}package\s+([\w.]+)/gm);
  const imported = findCaptures(source, /\bimport\s+(?:static\s+)?((?:[a-z]\w*\.){1,16}(?:[A-Z]\w*|\*))/g)
    .filter((name) => !/^javax?\./.test(name))
    .flatMap((name) => (name.startsWith(`${ownPackage}.`) ? [name, name.slice(ownPackage.length + 1)] : name))
    .map((name) => name.replaceAll('.', '/'));
  const wildcards = [...new Set(['*', ...imported])].filter((name) => name.endsWith('*')).slice(0, MAX_JAVA_WILDCARDS);
  const matches = wildcards.flatMap((wildcard) => names.map((name) => wildcard.replace('*', name)));
  return [...imported, ...matches].map((name) => `${name}.java`);
}

/** Free Pascal looks for a unit's file as it is spelt, in lower case and in capitals. */
function listPascalCandidates(source: string): string[] {
  const units = findCaptures(source, /\buses\s([^;]{1,2000});/gi).flatMap((list) => list.match(/[\w.]+/g) ?? []);
  const included = findCaptures(source, /\{\$I(?:NCLUDE)?\s+'?([^\s'}]+)/gi);
  return [
    ...units.flatMap((unit) => [`${unit}.pas`, `${unit}.pp`]),
    ...included.flatMap((name) => [name, `${name}.inc`]),
  ].flatMap((name) => [name, name.toLowerCase(), name.toUpperCase()]);
}

export const IMPORTS: Readonly<Record<ImportStyle, Imports>> = {
  c: {
    candidates: (source) => listIncludes(source).map(({ name }) => name),
    extensions: [...HEADER_EXTENSIONS, 'c', 'cc', 'cpp', 'cxx'],
    searchesIncludeFolders: true,
  },
  python: {
    candidates: (source) =>
      [...findPythonImports(source), ...findCaptures(source, /\bfrom ([\w.]{1,200}) import \*/g)].flatMap(
        listPythonCandidates,
      ),
    extensions: ['py'],
    searchesIncludeFolders: true,
  },
  java: { candidates: listJavaCandidates, extensions: ['java'], searchesIncludeFolders: true },
  pascal: { candidates: listPascalCandidates, extensions: ['pas', 'pp', 'inc'] },
  rust: {
    candidates: (source, stem) => [
      ...findCaptures(source, /\bmod\s+(\w+)\s*;/g).flatMap((name) => [
        `${name}.rs`,
        `${name}/mod.rs`,
        `${stem}/${name}.rs`,
      ]),
      ...findCaptures(source, /(?:#\[path ?= ?|\binclude!\()"([^"\n]+)"/g),
    ],
    extensions: ['rs'],
  },
  javascript: {
    candidates: (source) =>
      findCaptures(source, /\b(?:from|import|require)[\s(]{0,20}["'](\.\.?\/[^"'\n]*)["']/g).flatMap((path) => [
        path,
        path.replace(/js$/, 'ts'),
        ...['js', 'ts'].flatMap((extension) => [`${path}.${extension}`, `${path}/index.${extension}`]),
      ]),
    extensions: SCRIPT_EXTENSIONS,
  },
};
