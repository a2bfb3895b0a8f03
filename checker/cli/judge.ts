import { type Command, Option } from 'commander';
import { judge, type JudgeOptions } from '../judge/judge.js';
import type { Result } from '../judge/result.js';
import { loadProblem } from '../problem/load.js';
import { resultLines, resultTable } from '../report/result.js';
import { jsonLine, printable } from '../report/text.js';
import { statusOfVerdicts } from './exit.js';
import { interruption } from './interruption.js';
import { examples, PROBLEM_HELP, withSubmissionOptions, withWorkspaceOptions } from './options.js';
import { print, remark, showProgress, style } from './output.js';

interface Flags extends JudgeOptions {
  readonly json?: boolean;
}

async function run(name: string, submissions: string[], flags: Flags): Promise<void> {
  const results: Result[] = [];
  const faults = new Set<string>();
  for await (const event of judge(await loadProblem(name), submissions, { ...flags, signal: interruption })) {
    showProgress(event);
    if (event.type !== 'result') continue;
    const { result } = event;
    results.push(result);
    const isNewFault = result.verdict === 'JE' && !faults.has(result.message);
    if (isNewFault) faults.add(result.message);
    if (flags.json) print([jsonLine(result)]);
    else if (submissions.length === 1) print(resultLines(result, style));
    else if (isNewFault || !['AC', 'JE'].includes(result.verdict)) print([...resultLines(result, style), '']);
    if (isNewFault && flags.json) remark(`grundy: ${printable(result.message)}`);
  }
  if (!flags.json && results.length > 1) print(resultTable(results, style));
  process.exitCode = statusOfVerdicts(results.map(({ verdict }) => verdict));
}

export function addJudge(grundy: Command): void {
  const command = grundy
    .command('judge')
    .description("run submissions on a problem's tests and give their verdicts")
    .argument('<problem>', PROBLEM_HELP)
    .argument('<submission...>', 'source files or executables')
    .option('-a, --all', 'go on after a failed test')
    .option('-s, --samples', 'run only the samples')
    .addOption(
      new Option('-i, --input <file>', "run only this input, and show the output beside the reference's").conflicts(
        'samples',
      ),
    )
    .option('--no-shrink', 'do not look for a smaller failing input')
    .option('--json', 'print one JSON object a line, one for each submission');
  withWorkspaceOptions(withSubmissionOptions(command))
    .addHelpText(
      'after',
      examples('judge nim my.cpp', 'judge nim my.py --samples', 'judge ./tests a.cpp b.java --time-limit 1 --all'),
    )
    .action(run);
}
