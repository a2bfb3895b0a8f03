/** Counts the usable cores, taking cgroup CPU quotas into account. */
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { systemErrorCode } from './errors.js';

let cores: number | undefined;

function readOptional(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    if (systemErrorCode(error) === undefined) throw error;
    return '';
  }
}

/** Cgroup v2 has "QUOTA PERIOD" in one file, and v1 has a file for each. No limit is "max" or -1. */
function readQuota(folder: string, isVersion2: boolean): number {
  const files = isVersion2 ? ['cpu.max'] : ['cpu.cfs_quota_us', 'cpu.cfs_period_us'];
  const [quota = 0, period = 0] = files.flatMap((name) => readOptional(join(folder, name)).split(' ')).map(Number);
  return quota > 0 && period > 0 ? quota / period : Infinity;
}

function withAncestors(group: string): string[] {
  return group === '/' ? [group] : [group, ...withAncestors(dirname(group))];
}

/** The cores' worth of CPU time that this process's cgroups allow, or Infinity. `root` stands for `/`. */
export function readCpuQuota(root = '/'): number {
  const memberships = readOptional(join(root, 'proc/self/cgroup')).matchAll(/^\d+:([^:]*):(\/.*)$/gm);
  const quotas = Array.from(memberships).flatMap(([, controllers = '', group = '/']) => {
    const isVersion2 = controllers === '';
    if (!isVersion2 && !controllers.split(',').includes('cpu')) return [];
    const mount = join(root, 'sys/fs/cgroup', isVersion2 ? '' : 'cpu');
    // Every ancestor's quota applies, and a container may have its own group mounted as the root.
    return withAncestors(join('/', group)).map((path) => readQuota(join(mount, path), isVersion2));
  });
  return Math.min(...quotas);
}

/** How many programs can run at full speed at once. Node 20's own count ignores a container's CPU quota. */
export function countCores(): number {
  return (cores ??= Math.max(1, Math.min(availableParallelism(), Math.floor(readCpuQuota()))));
}
