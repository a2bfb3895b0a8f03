import type { Command } from 'commander';
import { installPath } from '../base/install.js';
import { displayPath } from '../base/paths.js';
import { type ExamFolders, readExam } from '../grade/exam.js';
import { grade, type GradeOptions } from '../grade/grade.js';
import { replaceResults, type Standings } from '../grade/standings.js';
import type { Result } from '../judge/result.js';
import type { Problem } from '../problem/problem.js';
import { fileIoHint } from '../report/file-io-hint.js';
import type * as GradePage from '../report/html/grade-page.js';
import { formatStandingsCsv, standingsTable, standingToJson } from '../report/standings.js';
import { jsonLine, oneLine, pluralize, printable } from '../report/text.js';
import { withBuildOptions } from './build-options.js';
import { EXIT } from './exit.js';
import { interruption } from './interruption.js';
import { examples, withLimitAndComparisonOptions, withWorkspaceOptions } from './options.js';
import { print, printToStderr, progress, showProgress, style } from './output.js';
import { reportPath, writeReport } from './report-file.js';

const STAGE_LABELS = { judging: 'judging', shrinking: 'looking for the smallest failing inputs' };

interface Flags extends GradeOptions, ExamFolders {
  readonly json?: boolean;
  readonly csv?: string;
  readonly html?: string;
}

function printFileIoHint(results: readonly Result[], problems: readonly Problem[]): void {
  const onStreams = new Set(problems.flatMap(({ id, io }) => (io.kind === 'streams' ? id : [])));
  const count = results.filter((result) => onStreams.has(result.problem) && fileIoHint(result)).length;
  if (count > 0)
    printToStderr(
      `A .in file is named in ${pluralize(count, 'source')} that printed nothing. If the problems use files, add --file-io.`,
    );
}

function printStandings(standings: Standings, problems: readonly Problem[], { json, fileIo }: Flags): void {
  print(
    json ? standings.rows.map((row) => jsonLine(standingToJson(standings, row))) : standingsTable(standings, style),
  );
  const results = standings.rows.flatMap((row) => row.results.flatMap((result) => result ?? []));
  if (!fileIo) printFileIoHint(results, problems);
  const faults = new Map<string, string>();
  for (const result of results) {
    const fault = [result, ...result.tests].find(({ verdict }) => verdict === 'JE');
    if (fault && !faults.has(fault.message)) faults.set(fault.message, result.submission);
  }
  for (const [message, submission] of faults)
    printToStderr(`grundy: judge error on ${oneLine(displayPath(submission))}: ${printable(message)}`);
  process.exitCode = faults.size > 0 ? EXIT.judgeError : EXIT.passed;
}

async function writeReports(standings: Standings, { csv, html }: Flags): Promise<void> {
  if (csv !== undefined) writeReport(csv, await formatStandingsCsv(standings));
  if (html === undefined) return;
  const { renderGradePage } = (await import(installPath('dist', 'grade-page.cjs'))) as typeof GradePage;
  writeReport(html, renderGradePage(standings));
}

async function run(name: string, flags: Flags): Promise<void> {
  const exam = await readExam(name, flags);
  for (const message of exam.warnings) showProgress({ type: 'warning', message });
  // Only the reports have room for counterexamples.
  const shrink = flags.shrink && (flags.csv ?? flags.html) !== undefined;
  let standings: Standings | undefined;
  const shrunk: Result[] = [];
  try {
    for await (const event of grade(exam, { ...flags, shrink, signal: interruption })) {
      if (event.type === 'progress') progress.show(STAGE_LABELS[event.stage], event.done, event.total);
      else if (event.type === 'shrunk') shrunk.push(event.result);
      else if (event.type === 'standings') printStandings((standings = event.standings), exam.problems, flags);
      else showProgress(event);
    }
  } finally {
    // Ctrl-C while shrinking leaves the reports, with the inputs that were found so far.
    if (standings) await writeReports(replaceResults(standings, shrunk), flags);
  }
}

export function addGrade(grundy: Command): void {
  const command = grundy
    .command('grade')
    .description("judge a whole class's submissions, and rank the students")
    .argument('[dir]', "a folder with data/PROBLEM/ and source/STUDENT/, or LemonLime's .cdf file in it", '.')
    .option(
      '--problems <dir>',
      'a folder of problems, or one problem, in place of data/; may be repeated',
      (dir: string, dirs: string[] | undefined) => [...(dirs ?? []), dir],
    )
    .option('--sources <dir>', "the students' folders, in place of source/")
    .option('-r, --reference <dir>', 'right solutions, named PROBLEM.ext, to find the smallest failing inputs with')
    .option('-a, --all', 'also run the tests that can no longer change a score')
    .option('--file-io', 'solutions read PROBLEM.in and write PROBLEM.out')
    .option('--json', 'print one JSON object a line, one for each student')
    .option('--csv <file>', 'also write a spreadsheet, down to each test', reportPath)
    .option('--html <file>', 'also write a page, down to each test', reportPath)
    .option('--no-shrink', 'leave the smallest failing inputs out of the reports');
  withWorkspaceOptions(withLimitAndComparisonOptions(withBuildOptions(command)))
    .addHelpText(
      'after',
      examples(
        'grade exam',
        'grade exam --csv marks.csv --html report.html',
        'grade --problems week3 --sources homework --time-limit 1',
      ),
    )
    .action(run);
}
