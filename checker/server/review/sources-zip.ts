import { PassThrough, Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import { escapeFormula, formatSpreadsheet } from '../../report/csv.js';
import type { Language } from '../api/index.js';
import { formatTime } from '../base/time.js';
import type { Board } from '../scoring/board.js';
import { type Contest, getDeadline, getLabel } from '../store/contests.js';
import type { Submissions } from '../store/submissions.js';
import type { Entry } from './entries.js';

/** Such as "17-AC.cpp". */
export function getFileName({ id, verdict, language }: Entry, languages: readonly Language[]): string {
  const extension = languages.find((known) => known.id === language)?.extensions[0] ?? 'txt';
  return `${id}-${verdict ?? 'pending'}.${extension}`;
}

/** The ids of the submissions that give the entrants their results. */
export function listCountedIds(board: Board): Set<number> {
  return new Set(
    [...board.entries.values()].flatMap(({ tally }) => tally.cells.flatMap(({ countedId }) => countedId ?? [])),
  );
}

/** Each source is read only when its turn comes, so the zip is never in memory. */
export function zipSources(submissions: Submissions, files: ReadonlyMap<string, Entry>, table?: string): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  zip.on('error', (error: Error) => output.destroy(error));
  if (table !== undefined) zip.addBuffer(Buffer.from(table), 'submissions.csv');
  for (const [path, entry] of files) {
    zip.addReadStreamLazy(path, { mtime: new Date(entry.submittedAt) }, (open) =>
      open(null, Readable.from([Buffer.from(submissions.getSource(entry))])),
    );
  }
  zip.end();
  return output;
}

/** Such as "sources/ada/B/17-AC.cpp". No user name or label can leave its folder. */
export function layOutSources(
  contest: Contest,
  entries: readonly Entry[],
  languages: readonly Language[],
): Map<string, Entry> {
  // A problem has no label if it left the contest before the start.
  const getFolder = ({ problem }: Entry): string =>
    contest.labelled.includes(problem) ? getLabel(contest, problem) : 'other';
  return new Map(
    entries.map((entry) => [`sources/${entry.user.name}/${getFolder(entry)}/${getFileName(entry, languages)}`, entry]),
  );
}

export function formatSourceTable(
  contest: Contest,
  files: ReadonlyMap<string, Entry>,
  counted: ReadonlySet<number>,
): Promise<string> {
  return formatSpreadsheet([
    ['id', 'name', 'display name', 'problem', 'language', 'submitted', 'late', 'verdict', 'score', 'counts', 'file'],
    ...Array.from(files, ([path, { id, user, problem, language, submittedAt, verdict, score }]) => [
      id,
      ...[user.name, user.displayName, problem].map(escapeFormula),
      language,
      formatTime(submittedAt),
      submittedAt >= getDeadline(contest) ? 'yes' : 'no',
      verdict,
      score,
      counted.has(id) ? 'yes' : 'no',
      path,
    ]),
  ]);
}
