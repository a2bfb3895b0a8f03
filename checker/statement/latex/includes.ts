/** Joins a LaTeX text and the files that it includes into one source, without their comments. */
import { removeLatexComments } from './comments.js';
import { joinPatterns, LITERALS } from './tokens.js';

/** The included files may be this many, and this long in all. */
const MAX_INCLUDES = 200;
const MAX_INCLUDED_LENGTH = 1024 * 1024;

const INCLUDE =
  /\\(?<command>input|include|subfile|includestandalone|[vV]erbatim[iI]nput|lstinputlisting|inputminted\s*\{\w+\})(?![a-zA-Z])\s*(?:\[[^\]]{0,200}\]\s*)?(?:\{(?<file>[^{}\n]{1,500})\}|(?<bare>[\w./-]+))/;
const TOKEN = joinPatterns([INCLUDE, ...LITERALS, /\\[^]/]);

/** Returns the first of these files that the text may read. */
export type ReadInclude = (names: readonly string[]) => { path: string; text: string } | undefined;

/** A file that also compiles by itself has a preamble, whose definitions still count. */
function unwrapDocument(text: string): string {
  return text.replaceAll(/\\(?:begin|end)\s*\{document\}/g, '');
}

/** A command whose file is missing, forbidden, past a limit or already open stays as it is, and becomes a gap. */
export function inlineIncludes(source: string, path: string, read: ReadInclude): string {
  let count = 0;
  let length = 0;

  function inline(text: string, open: readonly string[]): string {
    return text.replaceAll(TOKEN, (token, ...rest: unknown[]) => {
      const { command, file, bare } = rest.at(-1) as Partial<Record<string, string>>;
      if (command === undefined || ++count > MAX_INCLUDES || length > MAX_INCLUDED_LENGTH) return token;
      const name = (file ?? bare ?? '').trim();
      const isCode = /verbatim|lst|minted/i.test(command);
      const found = read(isCode ? [name] : [`${name}.tex`, name]);
      length += found?.text.length ?? 0;
      if (!found || open.includes(found.path) || length > MAX_INCLUDED_LENGTH) return token;
      if (isCode)
        return `\\begin{verbatim}\n${found.text.replaceAll('\\end{verbatim}', '\\end{ verbatim}')}\\end{verbatim}`;
      const body = inline(unwrapDocument(removeLatexComments(found.text)), [...open, found.path]);
      // The file's last line ends as a comment, so that it adds no blank line and hides nothing that follows.
      return `${body.trimEnd()}${body.trimEnd().endsWith('%') ? '' : ' %'}\n{}`;
    });
  }

  const main = removeLatexComments(source);
  const joined = inline(main, [path]);
  // One file may define the switch or the empty command that hides a part of another.
  return joined === main ? main : removeLatexComments(joined);
}
