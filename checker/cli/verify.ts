import type { Command } from 'commander';
import { bundledFolder, listCatalogue, loadProblem } from '../readers/load.js';
import { formatJunit } from '../report/junit.js';
import { verificationToSuite } from '../report/suites.js';
import { pluralize, jsonLine, oneLine } from '../report/text.js';
import { verificationLines } from '../report/verification.js';
import type { Verification } from '../verify/verification.js';
import { verify, type VerifyOptions } from '../verify/verify.js';
import { EXIT } from './exit.js';
import { interruption } from './interruption.js';
import { examples, withTimeLimitOption, withWorkspaceOptions } from './options.js';
import { print, printToStderr, showProgress, style } from './output.js';
import { reportPath, writeReport } from './report-file.js';

interface Flags extends VerifyOptions {
  readonly json?: boolean;
  readonly junit?: string;
}

function formatSummary(verifications: readonly Verification[]): string {
  const unsound = verifications.filter(({ ok }) => !ok).map(({ problem }) => oneLine(problem));
  const all = pluralize(verifications.length, 'problem');
  return unsound.length === 0 ? `All ${all} are sound.` : `Not sound, of ${all}: ${unsound.join(', ')}.`;
}

async function run(names: string[], flags: Flags): Promise<void> {
  if (names.length === 0)
    printToStderr('Verifying all the bundled problems. To verify your own, give its folder, as in: grundy verify .');
  const problems = await Promise.all((names.length > 0 ? names : listCatalogue().map(bundledFolder)).map(loadProblem));
  const verifications: Verification[] = [];
  for await (const event of verify(problems, { ...flags, signal: interruption })) {
    showProgress(event);
    if (event.type !== 'verification') continue;
    verifications.push(event.verification);
    print(
      flags.json
        ? [jsonLine(event.verification)]
        : [...verificationLines(event.verification, style), ...(problems.length > 1 ? [''] : [])],
    );
  }
  if (!flags.json && problems.length > 1) print([formatSummary(verifications)]);
  if (flags.junit) writeReport(flags.junit, await formatJunit(verifications.map(verificationToSuite)));
  if (verifications.some(({ judgeError }) => judgeError)) process.exitCode = EXIT.judgeError;
  else process.exitCode = verifications.every(({ ok }) => ok) ? EXIT.passed : EXIT.failed;
}

export function addVerify(grundy: Command): void {
  const command = grundy
    .command('verify')
    .description('check that problems are sound: their tests, reference, checker, submissions and time limit')
    .argument('[problem...]', 'bundled ids, problem folders or packages (default: all the bundled problems)')
    .option('-f, --force', 'run everything, even what has not changed since an earlier run')
    .option('--json', 'print one JSON object a line, one for each problem')
    .option('--junit <file>', 'also write a JUnit XML report', reportPath);
  withWorkspaceOptions(withTimeLimitOption(command))
    .addHelpText(
      'after',
      examples('verify ./my-problem', 'verify ./my-problem --time-limit 1.5', 'verify nim sos', 'verify'),
    )
    .action(run);
}
