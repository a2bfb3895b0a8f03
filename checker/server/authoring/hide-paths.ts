import { displayPath } from '../../base/paths.js';

/** Rewrites the paths below these folders as relative ones. Where the server unpacked a problem means nothing to its admin. */
export function hidePaths(text: string, folders: readonly (string | undefined)[]): string {
  return folders
    .flatMap((folder) => (folder === undefined ? [] : [folder, displayPath(folder)]))
    .reduce((rest, folder) => rest.replaceAll(`${folder}/`, '').replaceAll(`${folder}: `, ''), text);
}
