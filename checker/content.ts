import { closeSync, copyFileSync, openSync, readFileSync, readSync, writeFileSync } from 'node:fs';
import { UsageError } from './errors.js';
import { reading, shown } from './paths.js';

/** An input, an answer or an output. Large ones stay on disk, so memory does not grow with them. */
export type Content = Buffer | { readonly path: string; readonly length: number };

const PREVIEW_BYTES = 1024;
const CHUNK_BYTES = 64 * 1024;

/** The bytes in order. Each chunk is valid only until the next is asked for. */
export function* chunksOf(content: Content, chunkBytes = CHUNK_BYTES): Generator<Buffer, void> {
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

export function headOf(content: Content, length: number): Buffer {
  if (Buffer.isBuffer(content)) return content.subarray(0, length);
  for (const chunk of chunksOf(content, length)) return chunk;
  return Buffer.alloc(0);
}

/** The start of the text, with "..." after it if there is more. */
export function previewOf(content: Content, length = PREVIEW_BYTES): string {
  return headOf(content, length).toString() + (content.length > length ? '...' : '');
}

export function textOf(content: Content): string {
  return Buffer.isBuffer(content) ? content.toString() : readFileSync(content.path, 'utf8');
}

export function saveContent(content: Content, path: string): void {
  if (Buffer.isBuffer(content)) writeFileSync(path, content);
  else copyFileSync(content.path, path);
}

export function haveSameBytes(a: Content, b: Content): boolean {
  if (a.length !== b.length) return false;
  if (Buffer.isBuffer(a) && Buffer.isBuffer(b)) return a.equals(b);
  const others = chunksOf(b);
  try {
    for (const chunk of chunksOf(a)) if (!others.next().value?.equals(chunk)) return false;
    return true;
  } finally {
    others.return();
  }
}

/** Windows tools save text this way, and it would be compared or compiled as noise. */
export function refuseUtf16(path: string, head: Buffer): void {
  const mark = head.length >= 2 ? head.readUInt16BE(0) : 0;
  if (mark === 0xfffe || mark === 0xfeff || (head.length >= 2 && (head[0] === 0) !== (head[1] === 0))) {
    throw new UsageError(`${shown(path)}: saved as UTF-16; save it as UTF-8`);
  }
}

/** The whole of a text file that a person wrote. */
export function readUserFile(path: string): Buffer {
  const bytes = reading(path, () => readFileSync(path));
  refuseUtf16(path, bytes);
  return bytes;
}
