/** Shrinks the input that exposes each gap. */
import type { Bundle } from '../tools/thread/modules.js';
import { MAX_BATCH_INPUT_BYTES } from './batch-program.js';
import type { IsLate } from './clock.js';
import { byLength, type SearchParts } from './search.js';
import type { Exposure, Input, Suspect } from './suspect.js';

/** Steps are not approved as they are made, so this many of the last are tried at the end. */
const MAX_CONFIRMATIONS = 3;

async function findFailing(
  parts: SearchParts,
  gap: Suspect,
  inputs: readonly Input[],
  isLate: IsLate,
): Promise<number> {
  const { pool, approver, screen } = parts;
  await pool.run([gap], inputs, isLate);
  for (const [index, input] of inputs.entries()) {
    if (isLate()) break;
    const test = input.bytes.length > MAX_BATCH_INPUT_BYTES && (await approver.approve(input))?.test;
    if (test && (await screen.runAlone(gap, test)) === 'failed') input.catches.add(gap);
    if (input.catches.has(gap) && !input.isInvalid && (await approver.judges.validity.findGroup(input.bytes)))
      return index;
  }
  return -1;
}

/** The inputs that still fail, each smaller than the last. */
async function listSteps(
  parts: SearchParts,
  gap: Suspect,
  format: Bundle | undefined,
  isLate: IsLate,
): Promise<Input[]> {
  const { thread } = parts.screen.taskType.tools;
  const caller = { source: format?.source ?? 'the shrinker' };
  const isGuessed = !parts.format || parts.format.inferred !== undefined;
  const steps: Input[] = [];
  await thread.call(caller, 'startShrinking', format, (gap.exposure as Exposure).input.bytes.toString());
  for (let failing = -1, texts; !isLate() && (texts = await thread.call(caller, 'nextCandidates', failing));) {
    const inputs = texts.map((text) => parts.pool.add(Buffer.from(text), isGuessed).input);
    failing = await findFailing(parts, gap, inputs, isLate);
    if (failing >= 0) steps.push(inputs[failing] as Input);
  }
  return steps;
}

/** The formats to shrink by, in turn. A validator allows steps beyond an inferred format, or without any. */
function listFormats({ format, approver }: SearchParts, { validity }: Exposure): (Bundle | undefined)[] {
  if (format && !format.inferred) return [format.bundle];
  if (approver.judges.validity.isDecisive) return [format?.inferred?.relaxed ?? format?.bundle];
  // A generator's input would no longer be known to be valid.
  return format && validity === 'inferred' ? [format.bundle] : [];
}

/** `known` are the inputs that have been tried on the gaps. Returns the shrunk ones. */
export async function shrinkGaps(
  parts: SearchParts,
  gaps: readonly Suspect[],
  known: readonly Input[],
  isLate: IsLate,
): Promise<Input[]> {
  const { pool, approver, clock } = parts;
  const shortestFirst = known.toSorted(byLength);
  const shrunk = new Set<Input>();
  for (const [index, gap] of gaps.entries()) {
    if (isLate()) break;
    const isCatching = ({ catches, isInvalid }: Input): boolean => catches.has(gap) && !isInvalid;
    const [start] = [...shrunk, shortestFirst.find(isCatching) ?? []].flat().filter(isCatching).sort(byLength);
    if (start) await approver.confirm(gap, start);
    const exposure = gap.exposure as Exposure;
    if (exposure.result.verdict === 'TLE' || parts.screen.taskType.io.kind === 'interactive') continue;
    const isShareUsed = clock.allow(Math.min(1, 2 / (gaps.length - index + 1)));
    for (const format of listFormats(parts, exposure)) {
      const steps = await listSteps(parts, gap, format, () => isLate() || isShareUsed());
      for (const step of steps.slice(-MAX_CONFIRMATIONS).reverse()) {
        const smaller = await approver.confirm(gap, step);
        if (!smaller) continue;
        gap.exposure = smaller;
        break;
      }
    }
    const { input } = gap.exposure as Exposure;
    if (!shrunk.has(input))
      await pool.run(
        gaps.filter((other) => other.batch && other !== gap),
        [input],
        isLate,
      );
    shrunk.add(input);
  }
  return [...shrunk];
}
