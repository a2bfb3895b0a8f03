import type { Command } from 'commander';
import { withWorkspace, type WorkspaceOptions } from '../program/workspace.js';
import { loadProblem } from '../readers/load.js';
import { oneLine, pluralize } from '../report/text.js';
import { resolveTestSet } from '../testset/test-set.js';
import { writeTests } from '../testset/write-tests.js';
import { ProblemTools } from '../tools/problem-tools.js';
import { interruption } from './interruption.js';
import { examples, PROBLEM_HELP, withWorkspaceOptions } from './options.js';
import { print, progress } from './output.js';

interface Flags extends WorkspaceOptions {
  readonly out: string;
  readonly force?: boolean;
}

async function run(name: string, flags: Flags): Promise<void> {
  const problem = await loadProblem(name);
  await withWorkspace({ ...flags, signal: interruption }, [problem.folder], async (workspace) => {
    const { tests } = await resolveTestSet(new ProblemTools(workspace, problem), {
      onGenerate: (done, total) => {
        progress.show('generating tests', done, total);
      },
    });
    writeTests(tests, flags.out, workspace.cache.scratch, flags.force === true);
    print([`Wrote ${pluralize(tests.length, 'test')} to ${oneLine(flags.out)}.`]);
  });
}

export function addGenerate(grundy: Command): void {
  const command = grundy
    .command('generate')
    .description("write a problem's tests as NAME.in and NAME.ans")
    .argument('<problem>', PROBLEM_HELP)
    .requiredOption('-o, --out <dir>', 'the folder to write to')
    .option('--force', 'replace files that are there and differ');
  withWorkspaceOptions(command).addHelpText('after', examples('generate nim --out nim-tests')).action(run);
}
