import type { Scale } from '../../generators/format/random-chooser.js';
import { type Content, contentToString } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import type { InputSource } from './input-source.js';
import type { Trials } from './trials.js';

const FEW_BITS = 3;

/** Whether the reference answers inputs of this size once their values are small. */
async function canAnswerSmallValues(trials: Trials, source: InputSource, run: number, size: number): Promise<boolean> {
  for (const [, input] of source.inputs(run, run + 1, { size, bits: FEW_BITS })) {
    const drawn = await input;
    if (drawn && !(await trials.answer(drawn, `run ${run + 1}`))) return false;
  }
  return true;
}

/** Returns lower caps, after an input that was too large for the reference. */
export async function lowerCaps(
  trials: Trials,
  source: InputSource,
  { run, input }: { run: number; input: Content },
  caps: Scale,
): Promise<Scale> {
  const { format } = source;
  if (!format) return caps;
  const { size, bits } = await trials.tools.thread.call(format, 'measure', format, contentToString(input));
  const isForValues = bits > FEW_BITS && (size === 1 || (await canAnswerSmallValues(trials, source, run, size)));
  if (isForValues) return { ...caps, bits: Math.floor((2 * bits) / 3) };
  if (size > 1) return { ...caps, size: Math.min(Math.floor(size / 2), caps.size) };
  throw new JudgeError('the reference is too slow even for the smallest inputs');
}
