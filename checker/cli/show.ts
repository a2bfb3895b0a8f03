import type { Command } from 'commander';
import { readPreview } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { displayPath } from '../base/paths.js';
import { openTestFile } from '../base/test-file.js';
import { listAttachments } from '../problem/attachments.js';
import type { Problem, TextFile } from '../problem/problem.js';
import type { Sample } from '../problem/tests.js';
import { listSamples, listTexts } from '../problem/texts.js';
import { withWorkspace } from '../program/workspace.js';
import { loadProblem } from '../readers/load.js';
import { sampleLines, titleLines } from '../report/statement.js';
import { oneLine } from '../report/text.js';
import { loadText } from '../statement/load.js';
import { resolveTestSet } from '../testset/test-set.js';
import { ProblemTools } from '../tools/problem-tools.js';
import { interruption } from './interruption.js';
import { examples, PROBLEM_HELP } from './options.js';
import { print, style } from './output.js';

interface Flags {
  readonly lang?: string;
  readonly solution?: boolean;
}

async function textLines(problem: Problem, file: TextFile): Promise<string[]> {
  // Its word wrapper takes 10 ms to load, which no other command should pay.
  const { proseLines } = await import('../report/prose.js');
  const text = await loadText(problem, file);
  return text ? proseLines(text.tree, style) : [`It is written in PDF: ${oneLine(displayPath(file.path))}`];
}

async function bodyLines(problem: Problem, { lang, solution }: Flags): Promise<string[]> {
  const files = listTexts(problem, solution ? 'solution' : 'statement');
  const file =
    files.find(({ language }) => language === (lang?.toLowerCase() ?? 'en')) ?? (lang ? undefined : files[0]);
  if (file !== undefined) return ['', ...(await textLines(problem, file))];
  const languages = new Set(files.map(({ language }) => language));
  const what = solution ? 'editorial' : 'statement';
  if (languages.size > 0)
    throw new UsageError(`${problem.id} has no ${what} in "${lang ?? ''}", only in: ${[...languages].join(', ')}`);
  if (solution) throw new UsageError(`${problem.id} has no editorial`);
  return ['', 'It has no statement.'];
}

/** A problem that publishes only the hashes of its samples' answers has them computed. */
async function completeSamples(problem: Problem): Promise<readonly Sample[]> {
  if (!problem.tests.stored.some(({ isSample, hashes }) => isSample && hashes)) return listSamples(problem);
  return withWorkspace({ signal: interruption }, [problem.folder], async (workspace) => {
    const { tests } = await resolveTestSet(new ProblemTools(workspace, problem), { samples: true });
    return tests;
  });
}

function sampleSection(samples: readonly Sample[]): string[] {
  const text = (path: string): string => readPreview(openTestFile(path)).replace(/^\ufeff/, '');
  return samples.flatMap(({ name, input, answer, isDialogue }) => [
    '',
    ...sampleLines({ name, isDialogue, input: text(input), answer: answer && text(answer) }, style),
  ]);
}

function attachmentSection(problem: Problem): string[] {
  const paths = listAttachments(problem).map(({ path }) => `  ${oneLine(displayPath(path))}`);
  return paths.length > 0 ? ['', style.paint.bold('Attachments'), ...paths] : [];
}

async function run(name: string, flags: Flags): Promise<void> {
  const problem = await loadProblem(name);
  print([...titleLines(problem, flags.lang?.toLowerCase(), style), ...(await bodyLines(problem, flags))]);
  if (!flags.solution) print([...sampleSection(await completeSamples(problem)), ...attachmentSection(problem)]);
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
