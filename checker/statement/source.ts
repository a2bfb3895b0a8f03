/** Reads a statement or an editorial as its readers get it: with its includes and constants, and without comments. */
import { readPreview, readText } from '../base/content.js';
import { MIB } from '../base/limits.js';
import { extensionOf, tryRealPath, tryStat } from '../base/paths.js';
import type { Problem, TextFile } from '../problem/problem.js';
import { fillConstants } from '../problem/texts.js';
import { removeComments } from './comments.js';
import { TextFolder } from './files.js';
import { inlineIncludes } from './latex/includes.js';
import { NEXT_SAMPLE, REMAINING_SAMPLES } from './tree/sample-marks.js';

/** A longer file is cut. */
export const MAX_TEXT_BYTES = MIB;

/** Markdown's marks for samples become HTML, which any renderer hides. */
const SAMPLE_MARKS = {
  nextsample: `\n\n<div class="${NEXT_SAMPLE}"></div>\n\n`,
  remainingsamples: `\n\n<div class="${REMAINING_SAMPLES}"></div>\n\n`,
};

function readFile(problem: Problem, path: string): string {
  const length = tryStat(path)?.size ?? 0;
  const text = length > MAX_TEXT_BYTES ? readPreview({ path, length }, MAX_TEXT_BYTES) : readText(path);
  return fillConstants(text, { ...(extensionOf(path) === 'md' && SAMPLE_MARKS), ...problem.build.constants });
}

/** Returns '' for a PDF. Throws a `UsageError` if a file is not UTF-8. */
export function loadSource(problem: Problem, file: TextFile): string {
  if (file.kind === 'pdf') return '';
  const text = file.text?.slice(0, MAX_TEXT_BYTES) ?? readFile(problem, file.path);
  if (file.kind === 'text') return text;
  if (file.kind !== 'latex') return removeComments(text, file.kind);
  let folder: TextFolder | undefined;
  const source = inlineIncludes(text, tryRealPath(file.path) ?? file.path, (names) => {
    const path = (folder ??= new TextFolder(problem, file)).find(names);
    return path === undefined ? undefined : { path, text: readFile(problem, path) };
  });
  // BAPCtools defines this command.
  const limit = `\\providecommand{\\timelimit}{${problem.limits.timeSeconds}}%\n`;
  return /\\timelimit\b/.test(source) ? limit + source : source;
}
