import { chmodSync, chownSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, vi } from 'vitest';
import { KIB, MIB } from '../../checker/base/limits.js';
import { contentToString } from '../../checker/base/content.js';
import { DEVICES } from '../../checker/sandbox/grants.js';
import type { JobOptions } from '../../checker/sandbox/job-queue.js';
import { Scheduler } from '../../checker/sandbox/scheduler.js';
import type { Job, Run, RunLimits } from '../../checker/sandbox/run.js';
import { type Policy, Supervisor } from '../../checker/sandbox/supervisor.js';
import { Scratch } from '../../checker/base/scratch.js';
import { folderOf, PROBE, SUPERVISOR, type User } from './probe.js';

export interface Setting {
  policy: Policy;
  namespaces?: string;
  abi?: string;
}

const POLICIES = ['submission', 'tool'] as const;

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

const schedulers: Scheduler[] = [];
afterAll(() => Promise.all(schedulers.map((scheduler) => scheduler.close())));

/** A scheduler whose supervisors run as the user. */
export async function sandboxOf(user: User, setting: Setting, slots = 1, spareSlots = 0) {
  const folder = await folderOf(user);
  const scratch = new Scratch(folder);
  if (user.id !== undefined)
    for (const path of [join(folder, 'scratch'), scratch.path]) chownSync(path, user.id, user.id);
  const binary = join(folder, 'supervisor');
  writeFileSync(binary, `#!/bin/sh\nexec ${user.prefix.join(' ')} '${SUPERVISOR}' "$@"\n`);
  chmodSync(binary, 0o755);
  const startSupervisor = (policy: Policy) => {
    vi.stubEnv('GRUNDY_NAMESPACES', setting.namespaces);
    vi.stubEnv('GRUNDY_LANDLOCK_ABI', setting.abi);
    const supervisor = new Supervisor(binary, policy, scratch);
    vi.unstubAllEnvs();
    return supervisor;
  };
  const scheduler = new Scheduler({ slots, spareSlots, startSupervisor });
  schedulers.push(scheduler);
  const queue = scheduler.createQueue(setting.policy);
  return {
    ...setting,
    name: JSON.stringify(setting),
    scheduler,
    scratch,
    layers: () => scheduler.probeLayers(setting.policy),
    run: (job: Job, options?: JobOptions) => queue.run(job, options),
  };
}

export function sandboxesOf(user: User, settings: Setting[]) {
  return Promise.all(settings.map((setting) => sandboxOf(user, setting)));
}
