// Measurement helpers. Whole processes are timed in alternation, so that drift in the machine's speed affects all
// equally.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { Bench } from 'tinybench';

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const COMMAND = inProject('dist/grundy.cjs');

const root = mkdtempSync(join(tmpdir(), 'grundy-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

export function fileWith(name, content) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), content);
  return join(root, name);
}

/** Includes bits/stdc++.h, as contestants do, since that header is most of the compile time. */
export const NIM_SOLUTION = fileWith(
  'xor.cpp',
  `#include <bits/stdc++.h>\n${readFileSync(inProject('problems/nim/submissions/accepted/xor.cpp'), 'utf8')}`,
);

export const inScratch = (name) => join(root, name);

// The rest of the caller's environment is dropped: a setting such as NODE_OPTIONS would slow every start of Node.
const ENVIRONMENT = {
  PATH: process.env.PATH,
  HOME: process.env.HOME,
  GRUNDY_CACHE: inScratch('cache'),
  GRUNDY_CONFIG: fileWith('config.yaml', ''),
};

export function run(program, words, { env, ...options } = {}) {
  return execa(program, words, { cwd: root, extendEnv: false, env: { ...ENVIRONMENT, ...env }, ...options });
}

export const grundy = (words, options) => run(process.execPath, [COMMAND, ...words], options);

export async function staticBinary(source, name) {
  await run(source.endsWith('.c') ? 'gcc' : 'g++', ['-O2', '-static', source, '-o', name]);
  return inScratch(name);
}

/** The median time in ms of each piece of work. All are run once first, untimed. */
export async function medians(work, rounds = 5) {
  const bench = new Bench({ iterations: 1, time: 0, warmup: false, throws: true });
  for (const [name, task] of Object.entries(work)) bench.add(name, task, { async: true });
  const times = [];
  for (let round = 0; round <= rounds; round++) {
    bench.reset();
    times.push((await bench.run()).map(({ result }) => result.latency.mean));
  }
  const median = (column) =>
    times
      .slice(1)
      .map((row) => row[column])
      .sort((a, b) => a - b)[Math.floor(rounds / 2)];
  return Object.fromEntries(Object.keys(work).map((name, column) => [name, median(column)]));
}

/** The peak memory of the judge's own process, in MiB. */
export async function peakMib(words, { env, ...options } = {}) {
  const file = inScratch('peak');
  const preload = ['--require', inProject('test/bench/peak-memory.cjs')];
  await run(process.execPath, [...preload, COMMAND, ...words], { ...options, env: { ...env, PEAK_FILE: file } });
  return Number(readFileSync(file, 'utf8')) / 1024;
}

export const atMost = (bound) => ({ text: `at most ${bound}`, holds: (ratio) => ratio <= bound });
export const atLeast = (bound) => ({ text: `at least ${bound}`, holds: (ratio) => ratio >= bound });

/** Prints the ratio of two figures beside its target. */
export function report(what, [above, below, unit], target) {
  const ratio = above / below;
  const figures = [above, below].map((figure) => Number(figure.toPrecision(3))).join(' / ');
  if (!target.holds(ratio)) process.exitCode = 1;
  console.log(
    `${target.holds(ratio) ? 'ok  ' : 'MISS'}  ${what}: ${ratio.toFixed(2)} (${figures} ${unit}; ${target.text})`,
  );
}

/** The ticks that all cores have spent at work, and in all. Time that the host gave to another machine is in neither. */
function readTicks() {
  const [user, nice, system, idle, iowait, irq, softirq] = readFileSync('/proc/stat', 'utf8').match(/\d+/g).map(Number);
  const busy = user + nice + system + irq + softirq;
  return { busy, total: busy + idle + iowait };
}

/** Adds the percentage of the cores' time that was busy during `work` to `shares`. The machine must be otherwise idle. */
export async function recordBusy(shares, work) {
  const before = readTicks();
  await work();
  const after = readTicks();
  shares.push((100 * (after.busy - before.busy)) / (after.total - before.total));
}
