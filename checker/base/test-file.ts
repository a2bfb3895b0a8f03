import { appendFileSync, closeSync, constants, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { KIB, MIB, MAX } from './limits.js';
import { readChunks, type Content, EMPTY, readHead, refuseUtf16 } from './content.js';
import { UsageError } from './errors.js';
import { withFileErrors, displayPath } from './paths.js';
import type { Scratch } from './scratch.js';

const IN_MEMORY_BYTES = 64 * KIB;
const CARRIAGE_RETURN = 13;
const BOM = '\xef\xbb\xbf';

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\noid /;

const tinyBuffer = Buffer.allocUnsafeSlow(4 * KIB);

/** Most tests are tiny, and reading a tiny file costs less than asking for its size. */
function tryReadTiny(file: number): Buffer | undefined {
  try {
    const length = readSync(file, tinyBuffer, 0, tinyBuffer.length, 0);
    return length > 0 && length < tinyBuffer.length ? Buffer.from(tinyBuffer.subarray(0, length)) : undefined;
  } catch {
    // A pipe or a folder can't be read at a position.
    return undefined;
  }
}

function readOrMeasure(path: string): Content {
  // Hydro names this for a test with no input or no answer.
  if (path === devNull) return EMPTY;
  // Without O_NONBLOCK, opening a FIFO would wait for ever.
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const tiny = tryReadTiny(file);
    if (tiny) return tiny;
    const status = fstatSync(file);
    if (!status.isFile()) throw new UsageError(`${displayPath(path)}: not a file`);
    if (status.size > IN_MEMORY_BYTES) return { path, length: status.size };
    const bytes = Buffer.allocUnsafe(status.size);
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, 0));
  } finally {
    closeSync(file);
  }
}

/** A test's input or answer as it was saved. Throws a `UsageError` if it can't be used as one. */
export function openTestFile(path: string): Content {
  const content = withFileErrors(path, () => readOrMeasure(path));
  if (content.length > MAX.testBytes) {
    throw new UsageError(`${displayPath(path)}: larger than the limit of ${MAX.testBytes / MIB} MiB for a test file`);
  }
  refuseUtf16(path, readHead(content, 2));
  if (Buffer.isBuffer(content) && content[0] === 0x76 && LFS_POINTER.test(content.toString('latin1', 0, 64)))
    throw new UsageError(`${displayPath(path)}: a Git LFS pointer in place of the test. Run "git lfs pull".`);
  return content;
}

function isClean(content: Content): boolean {
  let first = true;
  for (const chunk of Buffer.isBuffer(content) ? [content] : readChunks(content)) {
    if (chunk.includes(CARRIAGE_RETURN) || (first && chunk[0] === 0xef && chunk.toString('latin1', 0, 3) === BOM))
      return false;
    first = false;
  }
  return true;
}

function* cleanChunks(content: Content): Generator<Buffer, void> {
  let skipped = BOM;
  let held = '';
  for (const chunk of readChunks(content)) {
    const whole = held + chunk.toString('latin1');
    // The next chunk may start with this one's LF.
    held = whole.endsWith('\r') ? '\r' : '';
    const text = whole.slice(whole.startsWith(skipped) ? skipped.length : 0, whole.length - held.length);
    yield Buffer.from(text.replaceAll('\r\n', '\n'), 'latin1');
    skipped = '';
  }
  yield Buffer.from(held);
}

/** The content without a byte order mark, and with LF for CRLF. A large one is copied to the scratch folder. */
export function normalizeText(content: Content, scratch: Scratch): Content {
  if (isClean(content)) return content;
  if (Buffer.isBuffer(content)) return Buffer.concat([...cleanChunks(content)]);
  const path = scratch.name('clean');
  let length = 0;
  writeFileSync(path, '');
  for (const chunk of cleanChunks(content)) {
    appendFileSync(path, chunk);
    length += chunk.length;
  }
  return { path, length };
}

export function readTestFile(path: string, scratch: Scratch): Content {
  return normalizeText(openTestFile(path), scratch);
}
