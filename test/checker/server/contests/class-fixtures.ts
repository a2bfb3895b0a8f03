import { join } from 'node:path';
import { folderWith } from '../../../support/files.js';
import { grundy } from '../../../support/grundy.js';
import { type Client, createClient, startServer } from '../../../support/server.js';
import { cProgram, MINUTE } from '../fixtures.js';

/** Doubles a number. It has a sample, three secret tests, and a solution. */
export const TWICE = {
  'problem.yaml': 'problem_format_version: 2025-09\nname: Twice\nlimits: { time_limit: 30 }\n',
  'statement/problem.en.md': 'Double it.\n',
  'submissions/accepted/twice.c': twiceUpTo(9999),
  ...Object.fromEntries(
    [
      ['sample/1', 1],
      ['secret/1', 500],
      ['secret/2', 20],
      ['secret/3', 7000],
    ].flatMap(([name, n]) => [
      [`data/${name}.in`, `${n}\n`],
      [`data/${name}.ans`, `${2 * Number(n)}\n`],
    ]),
  ),
};

/** A program that is right only up to `limit`. */
export function twiceUpTo(limit: number) {
  return cProgram(`int n; scanf("%d", &n); printf("%d\\n", n <= ${limit} ? 2 * n : -1);`);
}

export const attempt = (contest: string | undefined, limit: number, problem = 'twice') => ({
  problem,
  contest,
  language: 'c',
  source: twiceUpTo(limit),
});

/** The minutes from a contest's start to now. */
export async function minutesSinceStart(admin: Client, contest: string) {
  return (Date.now() - Date.parse((await admin.get(`contests/${contest}`)).start)) / MINUTE;
}

export async function endNow(admin: Client, contest: string) {
  const minutes = await minutesSinceStart(admin, contest);
  await admin.send('PATCH', `contests/${contest}`, { minutes, lateMinutes: 0, confirmed: true });
}

/** Backs a data folder up, and serves the restored copy after `change` has seen it. The caller stops the server. */
export async function serveRestored(data: string, change?: (restored: string) => void) {
  const folder = folderWith();
  const restored = join(folder, 'data');
  await grundy(['backup', '--data', data, '--out', join(folder, 'backup')]);
  await grundy(['restore', join(folder, 'backup'), '--data', restored]);
  change?.(restored);
  const server = await startServer({ data: restored });
  return { ...server, as: ({ token }: Client) => createClient(server.url, token) };
}
