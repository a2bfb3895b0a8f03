/** The entry point of dist/statement.cjs. The parsers and KaTeX would slow the start of every command, server and judging process. */
import type { Root } from 'hast';
import { readHead } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { extensionOf, tryStat } from '../base/paths.js';
import type { Problem, TextFile } from '../problem/problem.js';
import { TextFolder } from './files.js';
import { parseStatement, type Source } from './parse.js';
import { loadSource, MAX_TEXT_BYTES } from './source.js';
import { createGap, type Gap, listGaps, replaceWithGap } from './tree/gaps.js';
import { listReferences, resolveReferences } from './tree/references.js';
import { typesetFormulas } from './typeset.js';

export { writeLatex } from './write-latex.js';

/** The first bytes of the binary formats. Browsers go by these, whatever the extension says. */
const PICTURE_SIGNATURE = /^(?:.PNG|\xff\xd8|GIF8|RIFF|BM|.{4}ftyp)/s;

function isIntact(path: string): boolean {
  const head = readHead({ path, length: 0 }, 1024).toString('latin1');
  if (extensionOf(path) === 'svg') return head.includes('<');
  return extensionOf(path) === 'pdf' ? head.includes('%PDF') : PICTURE_SIGNATURE.test(head);
}

/** `error` is the message of a `UsageError`, whose class the caller's bundle would not recognise. */
export type Typeset = { readonly tree: Root; readonly gaps: readonly Gap[] } | { readonly error: string };

/** The tree has MathML for formulas, and the paths of the files for figures. */
export async function typesetFile(problem: Problem, file: TextFile, kind: Source['kind']): Promise<Typeset> {
  let source: string;
  try {
    source = loadSource(problem, file);
  } catch (error) {
    if (error instanceof UsageError) return { error: error.message };
    throw error;
  }
  const tree = await parseStatement({ kind, language: file.language, source });
  const folder = new TextFolder(problem, file);
  const figures = listReferences(tree).filter(({ isFigure }) => isFigure);
  resolveReferences(tree, (reference) => folder.locate(reference));
  for (const { element, name } of figures)
    if (element.tagName === 'img' && !isIntact(String(element.properties.src)))
      replaceWithGap(element, 'figure-format', name);
  typesetFormulas(tree, 'mathml');
  if ((tryStat(file.path)?.size ?? 0) > MAX_TEXT_BYTES) tree.children.push(createGap('rest', ''));
  return { tree, gaps: listGaps(tree) };
}

/** A file that a text refers to. */
export interface UsedFile {
  /** As the text spells it. */
  readonly name: string;
  readonly path: string;
  /** Relative to the text's URL. */
  readonly urlPath: string;
  /** It is for contestants, whatever its type. */
  readonly isDownload: boolean;
}

export async function findUsedFiles(problem: Problem, file: TextFile, source: Source): Promise<UsedFile[]> {
  const folder = new TextFolder(problem, file);
  const references = listReferences(await parseStatement(source));
  return [...new Map(references.map((reference) => [reference.name, reference]))].flatMap(([name, reference]) => {
    const path = folder.locate(reference);
    return path ? { name, path, urlPath: folder.toUrlPath(path), isDownload: folder.isDownload(path) } : [];
  });
}
