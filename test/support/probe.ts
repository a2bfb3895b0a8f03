import { copyFileSync, mkdtempSync, readdirSync, readFileSync, realpathSync, chmodSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { afterAll } from 'vitest';
import { installPath } from '../../checker/base/install.js';
import { Cache } from '../../checker/cache/cache.js';
import { buildSupervisor } from '../../checker/sandbox/supervisor-binary.js';
import { discard } from '../../checker/base/scratch.js';
import { type Files, writeFiles } from './files.js';

export interface User {
  name: string;
  /** The words before a command that make it run as this user. */
  prefix: string[];
  id?: number;
}

const NOBODY = 65534;
const asNobody = ['setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'];

export const USERS: User[] =
  process.getuid!() === 0
    ? [
        { name: 'root', prefix: [] },
        { name: 'an ordinary user', prefix: asNobody, id: NOBODY },
      ]
    : [{ name: 'an ordinary user', prefix: [] }];

// The test run's own folder is closed to other users.
const root = realpathSync(mkdtempSync(join(tmpdir(), 'grundy-probe-')));
chmodSync(root, 0o755);
afterAll(async () => {
  for (const id of processesNaming(root)) process.kill(id, 'SIGKILL');
  await execa('chmod', ['-R', 'u+rwx', root], { reject: false });
  await execa('rm', ['-rf', root]);
});

/** A new folder that the user owns, so that only the sandbox can stand in their way. */
export async function folderOf(user: User, files: Files = {}) {
  const folder = writeFiles(mkdtempSync(join(root, 'case-')), files);
  await giveTo(user, folder);
  return folder;
}

export async function giveTo({ id }: User, folder: string) {
  if (id !== undefined) await execa('chown', ['-R', `${id}:${id}`, folder]);
}

/** The ids of the live processes with this path, which a test made, in their command line. */
export function processesNaming(path: string) {
  const commandOf = (id: string) => {
    try {
      return readFileSync(`/proc/${id}/cmdline`, 'utf8');
    } catch {
      return '';
    }
  };
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name) && commandOf(name).includes(path))
    .map(Number);
}

function forAllUsers(program: string) {
  const copy = join(root, basename(program));
  copyFileSync(program, copy);
  chmodSync(copy, 0o755);
  return copy;
}

async function buildProbe(cache: Cache) {
  const folder = installPath('test', 'checker', 'sandbox', 'programs');
  const sources = readdirSync(folder).flatMap((name) => (name.endsWith('.c') ? join(folder, name) : []));
  const built = await cache.entry('tests', 'probe', async (draft) => {
    await execa('cc', ['-Wall', '-Werror', '-static', '-pthread', ...sources, '-o', join(draft, 'probe')]);
  });
  return join(built, 'probe');
}

const cache = new Cache();
export const [PROBE, SUPERVISOR] = (await Promise.all([buildProbe(cache), buildSupervisor(cache)])).map(forAllUsers);
discard(cache.scratch.path);

export function runAs({ prefix }: User, command: string[], options = {}) {
  const [program, ...words] = [...prefix, ...command];
  return execa(program, words, { reject: false, ...options });
}
