import { statSync } from 'node:fs';
import { findSubfolder, listEntries } from '../base/listing.js';
import { withFileErrors } from '../base/paths.js';
import type { Problem } from '../problem/problem.js';
import { listTree } from '../readers/common/folder-tree.js';
import { type Draft, EXECUTABLE_MODE, sanitizeName } from './draft.js';

function addFile(draft: Draft, name: string, path: string): void {
  const status = withFileErrors(path, () => statSync(path));
  const safeName = name.split('/').map(sanitizeName).join('/');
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
  for (const { name, path, isFolder } of listEntries(findSubfolder(folder, 'attachments'))) {
    if (!isFolder) addFile(draft, name, path);
    else if (name !== 'templates' || draft.format === 'legacy')
      draft.notes.push(`attachments/${name} is left out, since the format allows no folder there. Zip it to keep it.`);
    else {
      for (const { prefix, entries } of listTree(path))
        for (const file of entries) if (!file.isFolder) addFile(draft, `${name}/${prefix}${file.name}`, file.path);
    }
  }
}
