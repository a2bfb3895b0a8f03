import type { Command } from 'commander';
import { ProblemCode } from '../problem/code/problem-code.js';
import { loadProblem } from '../problem/load.js';
import { testsOf } from '../problem/tests.js';
import { writeTests } from '../problem/write-tests.js';
import { counted, oneLine } from '../report/text.js';
import { withWorkspace, type WorkspaceOptions } from '../workspace.js';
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
    const tests = await testsOf(new ProblemCode(workspace, problem), {
      onGenerate: (done, total) => {
        progress.show('generating tests', done, total);
      },
    });
    writeTests(tests, flags.out, workspace.cache.scratch, flags.force === true);
    print([`Wrote ${counted(tests.length, 'test')} to ${oneLine(flags.out)}.`]);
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
