import { findSubfolder, listEntries, naturalKey, sortedBy } from '../base/listing.js';
import { isWithin, tryRealPath, tryStat } from '../base/paths.js';
import type { Problem } from './problem.js';
import { listTestFiles } from './texts.js';

const MAX_DEPTH = 16;

export interface Attachment {
  /** Its path below attachments/. */
  readonly name: string;
  readonly path: string;
  readonly bytes: number;
}

function listFiles(folder: string, prefix: string, root: string): Attachment[] {
  return listEntries(folder).flatMap(({ name, path, isFolder }) => {
    if (!isWithin(root, tryRealPath(path) ?? '')) return [];
    if (isFolder) return prefix.split('/').length > MAX_DEPTH ? [] : listFiles(path, `${prefix}${name}/`, root);
    const status = tryStat(path);
    return status?.isFile() ? [{ name: prefix + name, path, bytes: status.size }] : [];
  });
}

/** The files in attachments/, which contestants may download. A file that is judged as a secret test is never one. */
export function listAttachments(problem: Problem): Attachment[] {
  const folder = findSubfolder(problem.folder, 'attachments');
  if (folder === undefined) return [];
  const secrets = new Set(listTestFiles(problem, ({ isSample }) => !isSample));
  const files = listFiles(folder, '', tryRealPath(folder) ?? folder).filter(({ path }) => !secrets.has(path));
  return sortedBy(files, ({ name }) => naturalKey(name));
}
