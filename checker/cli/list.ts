import { type Command, Option } from 'commander';
import { bundledFolder, listCatalogue, loadProblem } from '../readers/load.js';
import { getTitle } from '../problem/problem.js';
import { jsonLine, table } from '../report/text.js';
import { examples } from './options.js';
import { print, style } from './output.js';

async function run({ json, lang }: { json?: boolean; lang?: string }): Promise<void> {
  const problems = await Promise.all(listCatalogue().map((id) => loadProblem(bundledFolder(id))));
  const rows = problems.map((problem) => ({
    id: problem.id,
    name: getTitle(problem, lang),
    timeLimit: problem.limits.timeSeconds,
    memoryLimit: problem.limits.memoryMib,
  }));
  if (json) print(rows.map(jsonLine));
  else
    print(
      table(
        rows.map(({ id, name, timeLimit, memoryLimit }) => [
          style.paint.bold(id),
          name,
          `${timeLimit} s, ${memoryLimit} MiB`,
        ]),
      ),
    );
}

export function addList(grundy: Command): void {
  grundy
    .command('list')
    .description('list the bundled problems')
    .addOption(new Option('--lang <code>', 'the language of the titles').choices(['en', 'zh']))
    .option('--json', 'print one JSON object a line')
    .addHelpText('after', examples('list', 'list --lang zh'))
    .action(run);
}
