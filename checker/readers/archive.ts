import { createWriteStream, mkdirSync, statSync, symlinkSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import { type Entry, openPromise, type ZipFile } from 'yauzl';
import { KIB, MIB, MAX } from '../base/limits.js';
import { errorMessage, UsageError } from '../base/errors.js';
import { inOrder } from '../base/in-order.js';
import { isWithin, displayPath } from '../base/paths.js';
import { digest, holdCacheEntry } from '../cache/cache.js';

const FILE_TYPE = 0o170000;
const LINK = 0o120000;
const MAX_LINK_BYTES = 4 * KIB;
const FILES_AT_ONCE = 8;

function isLink({ externalFileAttributes }: Entry): boolean {
  return ((externalFileAttributes >>> 16) & FILE_TYPE) === LINK;
}

/** The library refuses a name that leaves the folder, and content of another size than is declared. */
async function listFiles(zip: ZipFile): Promise<Entry[]> {
  if (zip.entryCount > MAX.packageFiles) throw new Error(`it holds more than the limit of ${MAX.packageFiles} files`);
  const files: Entry[] = [];
  let bytes = 0;
  for await (const entry of zip.eachEntry()) {
    const { fileName } = entry;
    if ((bytes += entry.uncompressedSize) > MAX.packageBytes)
      throw new Error(`it unpacks to more than the limit of ${MAX.packageBytes / MIB / KIB} GiB`);
    if (fileName.split('/').length > MAX.folderDepth)
      throw new Error(`${fileName} lies below the limit of ${MAX.folderDepth} nested folders`);
    if (entry.isEncrypted()) throw new Error(`${fileName} is encrypted`);
    if (!/\/$|^__MACOSX\//.test(fileName)) files.push(entry);
  }
  return files;
}

async function writeFile(zip: ZipFile, entry: Entry, path: string): Promise<void> {
  async function* verifyChecksum(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let sum = 0;
    for await (const chunk of chunks) {
      sum = crc32(chunk, sum);
      yield chunk;
    }
    if (sum !== entry.crc32) throw new Error(`${entry.fileName} is damaged`);
  }
  await pipeline(await zip.openReadStreamPromise(entry), verifyChecksum, createWriteStream(path, { flags: 'wx' }));
}

async function writeLink(zip: ZipFile, entry: Entry, path: string, folder: string): Promise<void> {
  const target = entry.uncompressedSize > MAX_LINK_BYTES ? '/' : await text(await zip.openReadStreamPromise(entry));
  if (isAbsolute(target) || !isWithin(folder, join(dirname(path), target)))
    throw new Error(`${entry.fileName} is a link that leads out of the package`);
  symlinkSync(target, path);
}

async function unpack(archive: string, folder: string): Promise<void> {
  const zip = await openPromise(archive, { autoClose: false });
  try {
    const files = await listFiles(zip);
    // All folders come first, and nothing is overwritten, so nothing is ever written through a link.
    for (const parent of new Set(files.map(({ fileName }) => dirname(fileName))))
      mkdirSync(join(folder, parent), { recursive: true });
    const written = inOrder(files, FILES_AT_ONCE, (entry) =>
      (isLink(entry) ? writeLink : writeFile)(zip, entry, join(folder, entry.fileName), folder),
    );
    while (!(await written.next()).done);
  } finally {
    zip.close();
  }
}

/** The folder in the cache that holds the archive's files. */
export async function unpackArchive(archive: string): Promise<string> {
  const { dev, ino, size, mtimeMs, ctimeMs } = statSync(archive);
  return holdCacheEntry('packages', digest(dev, ino, size, mtimeMs, ctimeMs), (draft) =>
    unpack(archive, draft).catch((error: unknown) => {
      throw new UsageError(
        `${displayPath(archive)}: cannot unpack it: ${errorMessage(error).replaceAll(`${draft}/`, '')}`,
      );
    }),
  );
}
