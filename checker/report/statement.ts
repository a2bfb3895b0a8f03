import { type Problem, getTitle } from '../problem/problem.js';
import { preview } from './result.js';
import type { Style } from './style.js';
import { oneLine } from './text.js';

const SAMPLE_LINES = 40;

export interface Sample {
  readonly name: string;
  readonly input: string;
  readonly answer: string | undefined;
  readonly isDialogue?: boolean | undefined;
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
