import { statSync } from 'node:fs';
import { extname } from 'node:path';
import { findSubfolder, listEntries } from '../base/listing.js';
import { withFileErrors } from '../base/paths.js';
import { chooseUnusedName } from '../base/unused-name.js';
import type { Problem } from '../problem/problem.js';
import { listTree } from '../readers/common/folder-tree.js';
import { type Draft, EXECUTABLE_MODE, sanitizeName } from './draft.js';

/** The extension is kept, even if nothing else of the name is. */
function sanitizePath(name: string): string {
  const [, stem = name, extension = ''] = /^(.*[^/])(\.\w{1,10})$/.exec(name) ?? [];
  return stem.split('/').map(sanitizeName).join('/') + extension;
}

/** Several names may have one allowed form, as any two in Chinese do. */
function chooseName(draft: Draft, name: string): string {
  const plain = sanitizePath(name);
  const extension = extname(plain);
  const stem = plain.slice(0, plain.length - extension.length);
  return chooseUnusedName(stem, (other) => draft.has(`attachments/${other}${extension}`)) + extension;
}

function addFile(draft: Draft, name: string, path: string): void {
  const status = withFileErrors(path, () => statSync(path));
  const safeName = chooseName(draft, name);
  if (!status.isFile()) {
    draft.notes.push(`attachments/${name} is left out, since it is not a file.`);
    return;
  }
  if (safeName !== name) draft.notes.push(`attachments/${name} is now ${safeName}, a name that the format allows.`);
  const mode = (status.mode & 0o100) === 0 ? undefined : EXECUTABLE_MODE;
  draft.add(`attachments/${safeName}`, { path, length: status.size }, mode);
}

/** The files for contestants. The only folder that they may lie in is templates/, and only in 2025-09. */
export function addAttachments(draft: Draft, { folder }: Problem): void {
  const files: { name: string; path: string }[] = [];
  for (const { name, path, isFolder } of listEntries(findSubfolder(folder, 'attachments'))) {
    if (!isFolder) files.push({ name, path });
    else if (name !== 'templates' || draft.format === 'legacy')
      draft.notes.push(`attachments/${name} is left out, since the format allows no folder there. Zip it to keep it.`);
    else {
      for (const { prefix, entries } of listTree(path))
        for (const file of entries)
          if (!file.isFolder) files.push({ name: `${name}/${prefix}${file.name}`, path: file.path });
    }
  }
  // A name that is allowed already is kept.
  const rank = ({ name }: { name: string }): number => Number(sanitizePath(name) !== name);
  for (const { name, path } of files.toSorted((a, b) => rank(a) - rank(b))) addFile(draft, name, path);
}
