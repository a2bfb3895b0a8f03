import { displayPath } from '../../base/paths.js';
import type { Message } from '../../i18n/message.js';
import { hideServerPaths } from '../base/server-paths.js';

type Folders = readonly (string | undefined)[];

/** Makes the paths below these folders relative, and shortens all others. They would mean nothing to an admin. */
export function hidePaths(text: string, folders: Folders): string {
  const spellings = folders.flatMap((folder) => (folder === undefined ? [] : [folder, displayPath(folder)]));
  return hideServerPaths(
    spellings.reduce((rest, folder) => rest.replaceAll(`${folder}/`, '').replaceAll(`${folder}: `, ''), text),
  );
}

export function hidePathsInMessage(message: Message, folders: Folders): Message {
  if (typeof message === 'string') return hidePaths(message, folders);
  const values = Object.entries(message.values).map(
    ([name, value]) => [name, typeof value === 'number' ? value : hidePathsInMessage(value, folders)] as const,
  );
  return { ...message, values: Object.fromEntries(values) };
}
