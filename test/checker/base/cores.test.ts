import { availableParallelism } from 'node:os';
import { expect, test } from 'vitest';
import { countCores, readCpuQuota } from '../../../checker/base/cores.js';
import { folderWith } from '../../support/files.js';

const version1 = (quota: number) => ({ 'cpu/cpu.cfs_quota_us': `${quota}\n`, 'cpu/cpu.cfs_period_us': '100000\n' });

test.for([
  ['a container', '0::/\n', { 'cpu.max': '150000 100000\n' }, 1.5],
  ['no limit', '0::/a\n', { 'a/cpu.max': 'max 100000\n' }, Infinity],
  ['a stricter parent', '0::/a/b\n', { 'a/cpu.max': '200000 100000\n', 'a/b/cpu.max': '400000 100000\n' }, 2],
  ["another group's limit", '0::/a\n', { 'b/cpu.max': '100000 100000\n' }, Infinity],
  ['a container under version 1', '5:cpuset:/x\n4:cpu,cpuacct:/docker/1f\n0::/\n', version1(300_000), 3],
  ['no limit under version 1', '4:cpu,cpuacct:/\n', version1(-1), Infinity],
  ['a system without cgroups', undefined, {}, Infinity],
] as const)('the CPU quota of %s', ([, membership, groups, quota]) => {
  const files = Object.fromEntries(Object.entries(groups).map(([name, text]) => [`sys/fs/cgroup/${name}`, text]));
  expect(readCpuQuota(folderWith({ ...files, ...(membership && { 'proc/self/cgroup': membership }) }))).toBe(quota);
});

test('there is at least one core, and no more than the machine has', () => {
  expect(countCores()).toBeGreaterThanOrEqual(1);
  expect(countCores()).toBeLessThanOrEqual(availableParallelism());
});
