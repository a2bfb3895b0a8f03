/** Keeps each source's latest accepted results, each with the names and a hash of the files that it was built from. */
import { readFileSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { tryStat } from '../base/paths.js';
import { type Cache, digest } from '../cache/cache.js';
import type { Result } from '../judge/result.js';
import type { Program } from '../program/launch.js';
import type { Sources } from '../program/sources.js';
import { StoredResults } from '../reuse/stored-results.js';
import { DEPENDENCY_FILE } from './environments.js';

/** The cache never evicts this kind, so that the results outlast large tests. */
const KIND = 'results';
/** A dependency file escapes other characters. */
const PLAIN_NAME = /^[\w./+-]+$/;

/** What a result depends on. */
export interface Inputs {
  /** A hash of the source's path and its flags. */
  readonly source: string;
  /** A hash of everything else but the contents of `files`. It covers their names, so a new file that hides another counts. */
  readonly settings: string;
  readonly files: Sources['files'];
}

interface AcceptedRecord {
  readonly namesRead: readonly string[];
  readonly result: Result;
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

function openRecords(cache: Cache, { source }: Inputs): StoredResults<AcceptedRecord> {
  return new StoredResults(cache, KIND, source);
}

function listCurrent(records: StoredResults<AcceptedRecord>, inputs: Inputs): [string, AcceptedRecord][] {
  return records.list().filter(([key, { namesRead }]) => key === computeKey(inputs, namesRead));
}

export function recallResult(cache: Cache, inputs: Inputs): Result | undefined {
  return listCurrent(openRecords(cache, inputs), inputs)[0]?.[1].result;
}

export function rememberResult(cache: Cache, inputs: Inputs, namesRead: readonly string[], result: Result): void {
  const records = openRecords(cache, inputs);
  for (const [key] of listCurrent(records, inputs)) records.delete(key);
  records.set(computeKey(inputs, namesRead), { namesRead, result });
  records.save();
}

/** For a source that was accepted once, and has now failed with nothing changed. */
export function forgetResult(cache: Cache, inputs: Inputs): void {
  const records = openRecords(cache, inputs);
  for (const [key] of listCurrent(records, inputs)) records.delete(key);
  records.save();
}
