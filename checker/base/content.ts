import {
  closeSync,
  constants,
  copyFileSync,
  fstatSync,
  openSync,
  readFileSync,
  readSync,
  writeFileSync,
} from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { KIB, MIB, MAX } from './limits.js';
import { systemErrorCode, UsageError } from './errors.js';
import { withFileErrors, displayPath } from './paths.js';

/** An input, an answer or an output. Large ones stay on disk, so memory does not grow with them. */
export type Content = Buffer | { readonly path: string; readonly length: number };

export const EMPTY = Buffer.alloc(0);

const PREVIEW_BYTES = 1024;
const CHUNK_BYTES = 64 * 1024;
const PIPE_IDLE_SECONDS = 30;
const PIPE_POLL_MS = 2;

/** The bytes in order. Each chunk is valid only until the next is asked for. */
export function* readChunks(content: Content, chunkBytes = CHUNK_BYTES): Generator<Buffer, void> {
  if (Buffer.isBuffer(content)) {
    for (let at = 0; at < content.length; at += chunkBytes) yield content.subarray(at, at + chunkBytes);
    return;
  }
  const file = openSync(content.path, 'r');
  try {
    const buffer = Buffer.allocUnsafeSlow(chunkBytes);
    for (let length; (length = readSync(file, buffer)) > 0;) yield buffer.subarray(0, length);
  } finally {
    closeSync(file);
  }
}

export function readHead(content: Content, length: number): Buffer {
  if (Buffer.isBuffer(content)) return content.subarray(0, length);
  for (const chunk of readChunks(content, length)) return chunk;
  return Buffer.alloc(0);
}

/** The bytes from the offset `from` up to `to`. */
export function readRange(content: Content, from: number, to: number): Buffer {
  if (Buffer.isBuffer(content)) return content.subarray(from, to);
  const file = openSync(content.path, 'r');
  try {
    const buffer = Buffer.allocUnsafe(to - from);
    return buffer.subarray(0, readSync(file, buffer, 0, buffer.length, from));
  } finally {
    closeSync(file);
  }
}

/** The characters that lie wholly within the first `length` bytes. */
export function readHeadText(content: Content, length: number): string {
  return new StringDecoder().write(readHead(content, length));
}

/** The start of the text, with "..." after it if there is more. It ends with a whole character. */
export function readPreview(content: Content, length = PREVIEW_BYTES): string {
  return content.length > length ? `${readHeadText(content, length)}...` : readHead(content, length).toString();
}

/** The content's length if `readPreview` cuts it. */
export function measureIfCut({ length }: Pick<Content, 'length'>, previewBytes = PREVIEW_BYTES): number | undefined {
  return length > previewBytes ? length : undefined;
}

export function contentToString(content: Content): string {
  return Buffer.isBuffer(content) ? content.toString() : readFileSync(content.path, 'utf8');
}

export function saveContent(content: Content, path: string): void {
  if (Buffer.isBuffer(content)) writeFileSync(path, content);
  else copyFileSync(content.path, path);
}

export function haveSameBytes(a: Content, b: Content): boolean {
  if (a.length !== b.length) return false;
  if (Buffer.isBuffer(a) && Buffer.isBuffer(b)) return a.equals(b);
  const others = readChunks(b);
  try {
    for (const chunk of readChunks(a)) if (!others.next().value?.equals(chunk)) return false;
    return true;
  } finally {
    others.return();
  }
}

/** Windows tools often save text as UTF-16, which would be compared or compiled as garbage. */
export function refuseUtf16(path: string, head: Buffer): void {
  const byteOrderMark = head.length >= 2 ? head.readUInt16BE(0) : 0;
  if (
    byteOrderMark === 0xfffe ||
    byteOrderMark === 0xfeff ||
    (head.length >= 2 && (head[0] === 0) !== (head[1] === 0))
  ) {
    throw new UsageError(`${displayPath(path)}: saved as UTF-16; save it as UTF-8`);
  }
}

/** Reads from a non-blocking descriptor, and polls an empty pipe for up to `PIPE_IDLE_SECONDS`. */
function readChunk(path: string, file: number, buffer: Buffer): Buffer {
  for (const deadline = Date.now() + 1000 * PIPE_IDLE_SECONDS; Date.now() < deadline;) {
    try {
      return Buffer.from(buffer.subarray(0, readSync(file, buffer)));
    } catch (error) {
      if (systemErrorCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PIPE_POLL_MS);
    }
  }
  throw new UsageError(
    `${displayPath(path)}: a pipe that gave nothing for ${PIPE_IDLE_SECONDS} s; save it as a file first`,
  );
}

function readBounded(path: string, maxBytes: number): Buffer {
  // Without O_NONBLOCK, opening a FIFO that has no writer would wait for ever.
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const status = fstatSync(file);
    if (!status.isFile() && !status.isFIFO()) throw new UsageError(`${displayPath(path)}: not a file`);
    const buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
    const chunks: Buffer[] = [];
    // A pipe, or a file in /proc, has the size 0 however much it holds.
    for (let length = 0; Math.max(length, status.size) <= maxBytes;) {
      const chunk = readChunk(path, file, buffer);
      if (chunk.length === 0) return Buffer.concat(chunks);
      chunks.push(chunk);
      length += chunk.length;
    }
    const limit = maxBytes < MIB ? `${maxBytes / KIB} KiB` : `${maxBytes / MIB} MiB`;
    throw new UsageError(`${displayPath(path)}: larger than the limit of ${limit}`);
  } finally {
    closeSync(file);
  }
}

/** The bytes of a file or a pipe. Refuses a device, UTF-16, and more than `maxBytes`. */
export function readUserFile(path: string, maxBytes = MAX.programBytes): Buffer {
  const bytes = withFileErrors(path, () => readBounded(path, maxBytes));
  refuseUtf16(path, bytes);
  return bytes;
}

/** The text without its byte order mark. `path` names the file in the error if it is not UTF-8. */
export function decodeText(path: string, bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new UsageError(`${displayPath(path)}: the file is not UTF-8; save it as UTF-8`);
  }
}

export function isUtf8Content(content: Content): boolean {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for (const chunk of readChunks(content)) decoder.decode(chunk, { stream: true });
    decoder.decode();
    return true;
  } catch (error) {
    if (error instanceof TypeError) return false;
    throw error;
  }
}

export function readText(path: string, maxBytes?: number): string {
  return decodeText(path, readUserFile(path, maxBytes));
}
