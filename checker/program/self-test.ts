import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KIB, MIB } from '../base/limits.js';
import { readPreview, contentToString } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { describeEnd, exitedCleanly } from '../sandbox/describe.js';
import type { RunLimits } from '../sandbox/run.js';
import type { Workspace } from './workspace.js';
import { build } from './build.js';
import { CompileError, SET_UP_LIMITS } from './compile.js';
import { type Language, selfTestFileName } from './language.js';
import { createLaunch } from './launch.js';

const LIMITS: RunLimits = { cpuMs: 10_000, wallMs: 60_000, memoryKb: 256 * KIB, threads: 64, diskBytes: 0 };

/** Builds and runs a program that prints "ok", as a submission would be. Returns what went wrong, if anything did. */
export async function runSelfTest(
  workspace: Workspace,
  language: Language,
  source: string,
): Promise<string | undefined> {
  const path = join(workspace.cache.scratch.folder('self-test'), selfTestFileName(language));
  writeFileSync(path, source);
  try {
    const program = await build(workspace, { path, language }, { limits: SET_UP_LIMITS, mayImport: () => false });
    const launch = createLaunch(program, LIMITS, workspace.hidden);
    const run = await workspace.createQueue('submission').run({ launch, input: Buffer.alloc(0), outputBytes: MIB });
    if (!exitedCleanly(run)) return `its self-test ${describeEnd(run, LIMITS, MIB)}\n${readPreview(run.stderr)}`.trim();
    return contentToString(run.output).trim() === 'ok'
      ? undefined
      : `its self-test printed "${readPreview(run.output).trim()}", not "ok"`;
  } catch (error) {
    if (error instanceof CompileError) return `its self-test does not compile\n${error.message}`;
    if (error instanceof JudgeError) return error.message;
    throw error;
  }
}
