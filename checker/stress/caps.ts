import type { Scale } from '../../generators/format/random-chooser.js';
import { type Content, contentToString } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import type { Supply } from './supply.js';
import type { Trials } from './trials.js';

const FEW_BITS = 3;

/** Whether the reference answers inputs of this size once their values are small. */
async function managesSmallValues(trials: Trials, supply: Supply, run: number, size: number): Promise<boolean> {
  for (const [, input] of supply.inputs(run, run + 1, { size, bits: FEW_BITS })) {
    const drawn = await input;
    if (drawn && !(await trials.answered(drawn, `run ${run + 1}`))) return false;
  }
  return true;
}

/** Lower caps, after an input that was too large for the reference. */
export async function lowered(
  trials: Trials,
  supply: Supply,
  { run, input }: { run: number; input: Content },
  most: Scale,
): Promise<Scale> {
  const { format } = supply;
  if (!format) return most;
  const { size, bits } = await trials.code.thread.call(format, 'measure', format, contentToString(input));
  const isForValues = bits > FEW_BITS && (size === 1 || (await managesSmallValues(trials, supply, run, size)));
  if (isForValues) return { ...most, bits: Math.floor((2 * bits) / 3) };
  if (size > 1) return { ...most, size: Math.min(Math.floor(size / 2), most.size) };
  throw new JudgeError('the reference is too slow even for the smallest inputs');
}
