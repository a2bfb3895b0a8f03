import type { Command } from 'commander';
import { previewOf } from '../content.js';
import { UsageError } from '../errors.js';
import { loadProblem } from '../problem/load.js';
import type { Problem } from '../problem/problem.js';
import { openTestFile } from '../problem/test-file.js';
import { readMarkdown, textFilesOf } from '../problem/texts.js';
import { markdownLines, sampleLines, titleLines } from '../report/statement.js';
import { examples, PROBLEM_HELP } from './options.js';
import { print, style } from './output.js';

interface Flags {
  readonly lang?: string;
  readonly solution?: boolean;
}

function bodyLines(problem: Problem, { lang, solution }: Flags): string[] {
  const files = textFilesOf(problem, solution ? 'solution' : 'statement');
  const file = lang === undefined ? (files.get('en') ?? [...files.values()][0]) : files.get(lang.toLowerCase());
  if (file !== undefined) return ['', ...markdownLines(readMarkdown(file), style)];
  const what = solution ? 'editorial' : 'statement';
  if (files.size > 0)
    throw new UsageError(`${problem.id} has no ${what} in "${lang ?? ''}", only in: ${[...files.keys()].join(', ')}`);
  if (solution) throw new UsageError(`${problem.id} has no editorial`);
  return ['', 'It has no statement.'];
}

function samplesOf({ stored }: Problem): string[] {
  const text = (path: string): string => previewOf(openTestFile(path)).replace(/^\ufeff/, '');
  return stored
    .filter(({ isSample }) => isSample)
    .flatMap(({ name, input, answer }) => [
      '',
      ...sampleLines({ name, input: text(input), answer: answer && text(answer) }, style),
    ]);
}

async function run(name: string, flags: Flags): Promise<void> {
  const problem = await loadProblem(name);
  print([
    ...titleLines(problem, flags.lang?.toLowerCase(), style),
    ...bodyLines(problem, flags),
    ...(flags.solution ? [] : samplesOf(problem)),
  ]);
}

export function addShow(grundy: Command): void {
  grundy
    .command('show')
    .description("print a problem's statement and samples")
    .argument('<problem>', PROBLEM_HELP)
    .option('--lang <code>', 'the language to show it in, such as en or zh')
    .option('--solution', 'print the editorial')
    .addHelpText('after', examples('show nim', 'show nim --lang zh', 'show nim --solution'))
    .action(run);
}
