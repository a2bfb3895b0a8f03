import { readUserFile } from '../content.js';
import { entriesOf, subfolder } from './listing.js';
import type { Problem } from './problem.js';

const FILE_NAMES = {
  statement: /^problem(?:\.([a-z-]+))?\.md$/i,
  solution: /^solution(?:\.([a-z-]+))?\.md$/i,
};

/** The files of a problem's statement or editorial, by language code. */
export function textFilesOf({ folder }: Problem, kind: keyof typeof FILE_NAMES): Map<string, string> {
  return new Map(
    entriesOf(subfolder(folder, kind)).flatMap(({ name, path }) => {
      const match = FILE_NAMES[kind].exec(name);
      return match ? [[match[1]?.toLowerCase() ?? 'en', path]] : [];
    }),
  );
}

export function readMarkdown(path: string): string {
  return new TextDecoder().decode(readUserFile(path));
}
