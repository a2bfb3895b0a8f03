/**
 * Keeps accepted results. One is found in two steps, as in a compiler cache. The settings and the names of the files
 * that a source may include lead to the names of those that the compiler really read. Their contents lead to the result.
 */
import { readFileSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { tryStat } from '../base/paths.js';
import { type Cache, digest } from '../cache/cache.js';
import type { Result } from '../judge/result.js';
import type { Program } from '../program/launch.js';
import type { Sources } from '../program/sources.js';
import { DEPENDENCY_FILE } from './environments.js';

const INCLUSIONS = 'inclusions';
const RESULTS = 'results';
/** A dependency file escapes other characters. */
const PLAIN_NAME = /^[\w./+-]+$/;

/** What a result depends on. */
export interface Inputs {
  /** A hash of everything but the contents of `files`. */
  readonly settings: string;
  readonly files: Sources['files'];
}

function computeKey({ settings, files }: Inputs, names: readonly string[]): string {
  return digest(settings, ...names.flatMap((name) => [name, files.get(name)]));
}

export function isSame(a: Inputs, b: Inputs): boolean {
  return computeKey(a, [...a.files.keys()]) === computeKey(b, [...b.files.keys()]);
}

/** The names of the files that the compiler read, or all of them where that is not certain. */
export function listFilesRead({ folder, main, units }: Program, { files }: Inputs): string[] {
  const path = join(folder, DEPENDENCY_FILE);
  const listed = (tryStat(path)?.isFile() ? readFileSync(path, 'utf8') : '').split(/\s+/).map((one) => normalize(one));
  const isListed = (name: string): boolean => listed.some((one) => one === name || one.endsWith(`/${name}`));
  // With several units, the file describes only the last.
  if (units || !isListed(main)) return [...files.keys()];
  const read = [...files].filter(([name]) => isListed(name) || !PLAIN_NAME.test(name));
  // GCC skips a header with "#pragma once" that equals one it has read, and does not list it.
  return [...files].filter(([, bytes]) => read.some(([, other]) => other.equals(bytes))).map(([name]) => name);
}

function findKey(cache: Cache, inputs: Inputs): string | undefined {
  const names = cache.recall(INCLUSIONS, inputs.settings);
  return Array.isArray(names) ? computeKey(inputs, names as string[]) : undefined;
}

export function recallResult(cache: Cache, inputs: Inputs): Result | undefined {
  const key = findKey(cache, inputs);
  const result = key === undefined ? undefined : (cache.recall(RESULTS, key) as Result | null | undefined);
  return result?.verdict === 'AC' ? result : undefined;
}

export function rememberResult(cache: Cache, inputs: Inputs, namesRead: readonly string[], result: Result): void {
  cache.remember(RESULTS, computeKey(inputs, namesRead), result);
  cache.remember(INCLUSIONS, inputs.settings, namesRead);
}

/** For a source that was accepted once, and has now failed with nothing changed. */
export function forgetResult(cache: Cache, inputs: Inputs): void {
  const key = findKey(cache, inputs);
  if (key !== undefined) cache.remember(RESULTS, key, null);
}
