import { chmodSync, chownSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, vi } from 'vitest';
import { KIB, MIB } from '../../checker/base/limits.js';
import { contentToString } from '../../checker/base/content.js';
import { DEVICES } from '../../checker/sandbox/grants.js';
import { Pool } from '../../checker/sandbox/scheduler.js';
import type { Job, Run, RunLimits } from '../../checker/sandbox/run.js';
import { type Policy, Supervisor } from '../../checker/sandbox/supervisor.js';
import { Scratch } from '../../checker/base/scratch.js';
import { folderOf, PROBE, SUPERVISOR, type User } from './probe.js';

export interface Setting {
  policy: Policy;
  namespaces?: string;
  abi?: string;
}

export const POLICIES = ['submission', 'tool'] as const;

/** Both policies, with and without namespaces, on each ABI. The empty one is the kernel's own. */
export function settingsFor(abis = ['', '1', '2', '3', '5']): Setting[] {
  return POLICIES.flatMap((policy) =>
    ['1', '0'].flatMap((namespaces) => abis.map((abi) => ({ policy, namespaces, abi }))),
  );
}

const ROOMY: RunLimits = { cpuMs: 30_000, wallMs: 60_000, memoryKb: 512 * KIB, threads: 512, diskBytes: 64 * MIB };

export function probeJob(folder: string, words: string[], limits: Partial<RunLimits> = {}, more = {}): Job {
  const launch = { command: [PROBE, ...words], environment: {}, folder, readable: [PROBE, ...DEVICES] };
  return { launch: { ...launch, limits: { ...ROOMY, ...limits }, ...more }, input: Buffer.alloc(0), outputBytes: MIB };
}

export function said(run: Run) {
  return contentToString(run.output).trim();
}

const pools: Pool[] = [];
afterAll(() => Promise.all(pools.map((pool) => pool.close())));

/** A pool whose supervisors run as the user. */
export async function sandboxOf(user: User, setting: Setting, size = 1, spares = 0) {
  const folder = await folderOf(user);
  const scratch = new Scratch(folder);
  if (user.id !== undefined)
    for (const path of [join(folder, 'scratch'), scratch.path]) chownSync(path, user.id, user.id);
  const binary = join(folder, 'supervisor');
  writeFileSync(binary, `#!/bin/sh\nexec ${user.prefix.join(' ')} '${SUPERVISOR}' "$@"\n`);
  chmodSync(binary, 0o755);
  const pool = new Pool(
    () => {
      vi.stubEnv('GRUNDY_NAMESPACES', setting.namespaces);
      vi.stubEnv('GRUNDY_LANDLOCK_ABI', setting.abi);
      const supervisor = new Supervisor(binary, setting.policy, scratch);
      vi.unstubAllEnvs();
      return supervisor;
    },
    size,
    spares,
  );
  pools.push(pool);
  return { ...setting, name: JSON.stringify(setting), pool, scratch, run: (job: Job) => pool.run(() => job) };
}

export function sandboxesOf(user: User, settings: Setting[]) {
  return Promise.all(settings.map((setting) => sandboxOf(user, setting)));
}
