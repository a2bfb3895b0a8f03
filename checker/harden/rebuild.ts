/**
 * A mutant with undefined behaviour, such as a read beyond an array, may act differently in a schema. So each gap in C or
 * C++ is built from its own source and tried again, as far as there is time.
 */
import { forEachInTime, type IsLate } from './clock.js';
import { byLength, type SearchParts } from './search.js';
import type { Exposure, Input, Suspect } from './suspect.js';

const MAX_INPUTS = 3;

function isRisky({ mutation }: Suspect): boolean {
  return mutation?.mistake === 'array' || mutation?.node.ancestor('subscript') !== undefined;
}

async function rebuild(
  { screen, approver }: SearchParts,
  gap: Suspect,
  known: readonly Input[],
  isLate: IsLate,
): Promise<void> {
  const runner = await gap.rebuild?.();
  if (!runner) return;
  const alone: Suspect = { ...gap, runner, control: undefined, exposure: undefined };
  for (const test of gap.origin.quickTests) {
    if (isLate()) return;
    if ((await screen.runAlone(alone, test)) === 'passed') continue;
    gap.caughtBy = test.name;
    return;
  }
  const others = known
    .filter(({ catches }) => catches.has(gap))
    .sort(byLength)
    .slice(0, MAX_INPUTS);
  for (const input of [(gap.exposure as Exposure).input, ...others]) {
    const exposure = await approver.confirm(alone, input);
    input.catches.delete(alone);
    if (exposure) break;
    input.catches.delete(gap);
  }
  Object.assign(gap, { runner, control: undefined, exposure: alone.exposure });
}

/** `known` are the inputs that have been tried on the gaps. */
export function rebuildGaps(
  parts: SearchParts,
  gaps: readonly Suspect[],
  known: readonly Input[],
  isLate: IsLate,
): Promise<void> {
  // Another run of a TLE would take the whole time limit.
  const wanted = gaps.filter(({ exposure }) => exposure?.result.verdict !== 'TLE');
  const riskiestFirst = wanted.sort((a, b) => Number(isRisky(b)) - Number(isRisky(a)));
  const { jobs } = parts.screen.taskType.tools.workspace;
  return forEachInTime(riskiestFirst, jobs, isLate, (gap) => rebuild(parts, gap, known, isLate));
}
