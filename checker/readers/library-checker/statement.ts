/** task.md holds the statement in every language, with tags such as `@{lang.en}` and `@{param.N_MAX}`. */
import { join } from 'node:path';
import { readText } from '../../base/content.js';
import { tryStat } from '../../base/paths.js';
import type { TextFile } from '../../problem/problem.js';
import type { Info } from './info.js';

const HEADINGS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  en: { statement: 'Statement', constraints: 'Constraints', input: 'Input', output: 'Output' },
  ja: { statement: '問題文', constraints: '制約', input: '入力', output: '出力' },
};

/** Samples are shown apart from the statement. */
const SAMPLE_LINE = /^.*@\{(?:keyword\.sample|example\.[^}\n]*)\}.*\n?/gm;

/** In TeX, with a power of ten in place of five or more zeros. */
function formatParam(value: bigint | number | string): string {
  const [, digits, zeros] = (typeof value === 'bigint' && /^(-?\d*[1-9])(0{5,})$/.exec(String(value))) || [];
  return zeros ? `${digits === '1' ? '' : `${digits ?? ''} \\times `}10^{${zeros.length}}` : String(value);
}

/** Library Checker renders maths inside code, where Markdown does not. So such code becomes ordinary lines. */
function unwrapMaths(markdown: string): string {
  return markdown
    .replaceAll(/^(```|~~~).*\n([^]*?)\n\1[ \t]*$/gm, (block, _fence, code: string) =>
      code.includes('$') ? `\n${code.replaceAll(/^.+$/gm, '  $&  ')}\n` : block,
    )
    .replaceAll(/`([^`\n]+)`/g, (span, code: string) => (code.includes('$') ? code : span));
}

/** Its site applies Markdown's escapes in formulas too, so setters write `a\_i` for a subscript. */
function unescapeMaths(markdown: string): string {
  return markdown.replaceAll(/\$\$[^$]+\$\$|\$[^$\n]+\$/g, (formula) =>
    formula.replaceAll(/(?<!\\)\\(?=[_[\]*]|\\[#{}])/g, ''),
  );
}

function translate(task: string, language: string, { params }: Info): string {
  const parts = task.split(/@\{lang\.(\w+)\}[ \t]*\n?/);
  const isShown = (index: number): boolean => index % 2 === 0 && [language, 'end'].includes(parts[index - 1] ?? 'end');
  const values = new Map<string, string>([
    ...Object.entries(HEADINGS[language] ?? {}).map(([name, text]) => [`keyword.${name}`, text] as const),
    ...Object.entries(params).map(([name, value]) => [`param.${name}`, formatParam(value)] as const),
  ]);
  return unescapeMaths(unwrapMaths(parts.filter((_, index) => isShown(index)).join('')))
    .replaceAll(SAMPLE_LINE, '')
    .replaceAll(/@\{([\w.]+)\}/g, (tag, name: string) => values.get(name) ?? tag)
    .replaceAll(/\n{3,}/g, '\n\n');
}

export function readStatements(folder: string, info: Info): TextFile[] {
  const path = join(folder, 'task.md');
  if (!tryStat(path)?.isFile()) return [];
  const task = readText(path).replaceAll(/\r\n?/g, '\n');
  const languages = Object.keys(HEADINGS).filter((language) => task.includes(`@{lang.${language}}`));
  return (languages.length > 0 ? languages : ['en']).map((language) => ({
    language,
    kind: 'markdown',
    path,
    text: translate(task, language, info),
  }));
}
