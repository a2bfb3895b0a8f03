/** Keeps each source's latest accepted results, each with the names and a hash of the files that it was built from. */
import { readFileSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { tryStat } from '../base/paths.js';
import { type Cache, digest } from '../cache/cache.js';
import type { Result } from '../judge/result.js';
import type { Program } from '../program/launch.js';
import type { Sources } from '../program/sources.js';
import { DEPENDENCY_FILE } from './environments.js';

const KIND = 'results';
/** Enough to undo an edit or to change branches. Records are never evicted, so that they outlast large tests. */
const RECORDS_PER_SOURCE = 4;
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
  readonly key: string;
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

function readRecords(cache: Cache, { source }: Inputs): AcceptedRecord[] {
  const records = cache.recall(KIND, source);
  return Array.isArray(records) ? (records as AcceptedRecord[]) : [];
}

function isCurrent({ namesRead, key }: AcceptedRecord, inputs: Inputs): boolean {
  return key === computeKey(inputs, namesRead);
}

export function recallResult(cache: Cache, inputs: Inputs): Result | undefined {
  return readRecords(cache, inputs).find((record) => isCurrent(record, inputs))?.result;
}

export function rememberResult(cache: Cache, inputs: Inputs, namesRead: readonly string[], result: Result): void {
  const others = readRecords(cache, inputs).filter((record) => !isCurrent(record, inputs));
  const record: AcceptedRecord = { namesRead, key: computeKey(inputs, namesRead), result };
  cache.remember(KIND, inputs.source, [record, ...others].slice(0, RECORDS_PER_SOURCE));
}

/** For a source that was accepted once, and has now failed with nothing changed. */
export function forgetResult(cache: Cache, inputs: Inputs): void {
  const records = readRecords(cache, inputs);
  const others = records.filter((record) => !isCurrent(record, inputs));
  if (others.length < records.length) cache.remember(KIND, inputs.source, others);
}
