import { PassThrough, type Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import { KIB } from '../../base/limits.js';
import { tryStat } from '../../base/paths.js';

/** A file's content, or its path. */
export type ZipSource = Buffer | string;

/** Fixed metadata makes the zip reproducible, so a copy keeps its hash across rejudges and restarts. */
const ZIP_ENTRY_OPTIONS = { mtime: new Date(2000, 0), forceDosTimestamp: true, mode: 0o100644 };
/** Smaller files are stored uncompressed, because starting a compressor costs more than it saves. */
const MIN_COMPRESSED_BYTES = 4 * KIB;

export function zipFiles(files: Iterable<readonly [name: string, source: ZipSource]>): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  // Whoever reads the stream gets the error. This listener prevents a crash if it happens before then.
  output.on('error', () => undefined);
  zip.on('error', (error: Error) => output.destroy(error));
  for (const [name, source] of files) {
    const size = typeof source === 'string' ? (tryStat(source)?.size ?? 0) : source.length;
    const options = { ...ZIP_ENTRY_OPTIONS, compressionLevel: size < MIN_COMPRESSED_BYTES ? 0 : 1 };
    if (typeof source === 'string') zip.addFile(source, name, options);
    else zip.addBuffer(source, name, options);
  }
  zip.end();
  return output;
}
