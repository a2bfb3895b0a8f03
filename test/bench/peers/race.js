// Times tools against each other, when some are too slow to be run more than once.
import { readFileSync } from 'node:fs';

const ROUNDS = 3;
/** A peer whose first time is within this factor of the best peer's may yet be the fastest. */
const CONTENDS = 1.5;
const MS_IN_A_TICK = 10;

/** The user and system time of all descendants that have been waited for. */
function childrenCpuMs() {
  const [user, system] = readFileSync('/proc/self/stat', 'utf8').split(') ').at(-1).split(' ').slice(13).map(Number);
  return MS_IN_A_TICK * (user + system);
}

/** The wall and CPU time of the task or, if it returns a count, the average for each item. */
async function costOf(task) {
  const wall = performance.now();
  const cpu = childrenCpuMs();
  const result = await task();
  const count = typeof result === 'number' ? result : 1;
  if (count === 0) throw new Error('a tool ended before it had done anything');
  return { wallMs: (performance.now() - wall) / count, cpuMs: (childrenCpuMs() - cpu) / count };
}

const byWall = (a, b) => a.wallMs - b.wallMs;

/**
 * Each entry has a `task`, and `isPeer` unless it is Grundy's. All run once, as a warm-up. Grundy and the peers that
 * may be fastest are then timed in alternation. Returns the entries with their median costs, fastest first.
 */
export async function race(entries) {
  const firsts = [];
  for (const entry of entries) firsts.push({ ...entry, ...(await costOf(entry.task)), runs: [] });
  const best = Math.min(...firsts.filter(({ isPeer }) => isPeer).map(({ wallMs }) => wallMs));
  const finalists = firsts.filter(({ isPeer, wallMs }) => !isPeer || wallMs <= CONTENDS * best);
  for (let round = 0; round < ROUNDS; round++) for (const { task, runs } of finalists) runs.push(await costOf(task));
  return firsts.map((entry) => ({ ...entry, ...entry.runs.sort(byWall)[Math.floor(ROUNDS / 2)] })).sort(byWall);
}
