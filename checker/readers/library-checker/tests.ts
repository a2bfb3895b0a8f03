import { join, parse } from 'node:path';
import * as z from 'zod/mini';
import { readText } from '../../base/content.js';
import { UsageError } from '../../base/errors.js';
import { MAX } from '../../base/limits.js';
import { displayPath, extensionOf, tryStat } from '../../base/paths.js';
import type { HashedFile, ScriptedTest, StoredTest, TestSources } from '../../problem/tests.js';
import { createUnsupportedError } from '../common/unsupported.js';
import type { Info } from './info.js';

const HASHES = z.record(z.string(), z.string().check(z.regex(/^[\da-f]{64}$/i)));
const SAMPLE_NAME = /^example_\d+$/;

/** A test's file or generator in gen/, and the seed that a generator is given. */
interface Origin {
  readonly path: string;
  readonly seed: number | undefined;
}

/** By test name. A later test of the same name replaces an earlier one, as its file would. */
function listOrigins(folder: string, infoPath: string, { tests }: Info): Map<string, Origin> {
  const total = tests.reduce((sum, { number }) => sum + number, 0);
  if (total === 0 || total > MAX.tests)
    throw new UsageError(`${displayPath(infoPath)}: it must have from 1 to ${MAX.tests} tests, not ${total}`);
  const origins = new Map<string, Origin>();
  for (const { name: file, number } of tests) {
    const isStored = extensionOf(file) === 'in';
    if (!isStored && extensionOf(file) !== 'cpp')
      throw createUnsupportedError(infoPath, `the generator ${file}, which is neither .cpp nor .in,`);
    const { dir, name: stem } = parse(file);
    for (let seed = 0; seed < number; seed++) {
      const name = `${stem}_${String(seed).padStart(2, '0')}`;
      const path = join(folder, 'gen', isStored ? join(dir, `${name}.in`) : file);
      if (!tryStat(path)?.isFile())
        throw new UsageError(`${displayPath(path)}: no such file, and test ${name} needs it`);
      origins.set(name, { path, seed: isStored ? undefined : seed });
    }
  }
  return origins;
}

function parseHashes(path: string): Map<string, string> {
  const text = readText(path, MAX.xmlBytes);
  try {
    return new Map(Object.entries(HASHES.parse(JSON.parse(text))));
  } catch {
    throw new UsageError(`${displayPath(path)}: expected a JSON object with the SHA-256 of each test's files`);
  }
}

/** Throws unless it lists exactly these tests. */
function readHashes(path: string, names: readonly string[]): Map<string, string> {
  const hashes = parseHashes(path);
  const files = new Set(names.flatMap((name) => [`${name}.in`, `${name}.out`]));
  const missing = [...files].find((file) => !hashes.has(file));
  const extra = [...hashes.keys()].find((file) => !files.has(file));
  if (missing === undefined && extra === undefined) return hashes;
  const fault = missing === undefined ? `lists ${extra ?? ''}, which info.toml does not make` : `lacks ${missing}`;
  throw new UsageError(`${displayPath(path)}: it ${fault}. To renew it, run generate.py with --dev.`);
}

export function readTests(folder: string, infoPath: string, info: Info): TestSources {
  const origins = listOrigins(folder, infoPath, info);
  const listedIn = join(folder, 'hash.json');
  const known = tryStat(listedIn) && readHashes(listedIn, [...origins.keys()]);
  const describe = (name: string, kind: 'in' | 'out'): HashedFile => ({
    sha256: known?.get(`${name}.${kind}`)?.toLowerCase() ?? '',
    listedIn,
    copy: join(folder, kind, `${name}.${kind}`),
  });
  const stored: StoredTest[] = [];
  const scripted: ScriptedTest[] = [];
  for (const [index, [name, { path, seed }]] of [...origins].entries()) {
    const hashes = known && { input: describe(name, 'in'), answer: describe(name, 'out') };
    const test = { name, isSample: SAMPLE_NAME.test(name), answer: undefined, hashes };
    if (seed === undefined) stored.push({ ...test, input: path });
    else scripted.push({ ...test, number: index + 1, generator: path, arguments: [String(seed)], file: undefined });
  }
  const ignored = known ? [] : ['there is no hash.json, so the generated tests are not checked against it'];
  return { stored, scripted, generators: [], ignored };
}
