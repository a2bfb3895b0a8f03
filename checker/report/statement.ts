import { type Problem, getTitle } from '../problem/problem.js';
import { texToText } from './maths.js';
import { preview } from './result.js';
import type { Style } from './style.js';
import { oneLine, printable } from './text.js';

const SAMPLE_LINES = 40;

export interface Sample {
  readonly name: string;
  readonly input: string;
  readonly answer: string | undefined;
  readonly isDialogue?: boolean | undefined;
}

/** Renders only maths, code, headings and bold text. Other Markdown is readable as it is. */
export function markdownLines(markdown: string, { paint }: Style): string[] {
  return printable(markdown)
    .trim()
    .replaceAll(
      /^```.*\n([^]*?)\n```$|`([^`\n]+)`|\$\$?([^$]{1,2000})\$\$?/gm,
      (_, block?: string, code?: string, tex?: string) =>
        tex === undefined ? (block?.replaceAll(/^/gm, '    ') ?? paint.cyan(code)) : texToText(tex),
    )
    .replaceAll(/^#+ (.*)/gm, (_, heading: string) => paint.bold(heading))
    .replaceAll(/\*\*([^*\n]+)\*\*/g, (_, strong: string) => paint.bold(strong))
    .split('\n');
}

export function titleLines(problem: Problem, language: string | undefined, { paint }: Style): string[] {
  const { timeSeconds, memoryMib, timeFactors = {} } = problem.limits;
  const limit = problem.timing?.isDerived ? 'a time limit derived from its submissions' : `${timeSeconds} s`;
  const factors = Object.entries(timeFactors).map(([id, factor]) => `${factor}x for ${oneLine(id)}`);
  const time = factors.length > 0 ? `${limit} (${factors.join(', ')})` : limit;
  return [
    `${paint.bold(oneLine(getTitle(problem, language)))}  ${paint.dim(`${oneLine(problem.id)}, ${time}, ${memoryMib} MiB`)}`,
  ];
}

export function sampleLines({ name, input, answer, isDialogue }: Sample, style: Style): string[] {
  return [
    style.paint.bold(oneLine(name)),
    ...preview(isDialogue ? 'dialogue' : 'input', input, style, SAMPLE_LINES),
    ...preview('answer', answer, style, SAMPLE_LINES),
  ];
}
