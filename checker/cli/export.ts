import { type Command, Option } from 'commander';
import { type ExportOptions, exportProblem } from '../export/export.js';
import { FORMATS } from '../export/formats.js';
import { loadProblem } from '../readers/load.js';
import { pluralize, oneLine } from '../report/text.js';
import { interruption } from './interruption.js';
import { examples, PROBLEM_HELP, withWorkspaceOptions } from './options.js';
import { print, printToStderr, showProgress } from './output.js';

async function run(name: string, flags: ExportOptions): Promise<void> {
  for await (const event of exportProblem(await loadProblem(name), { ...flags, signal: interruption })) {
    if (event.type !== 'exported') {
      showProgress(event);
      continue;
    }
    const contents = `${pluralize(event.tests, 'test')} and ${pluralize(event.submissions, 'submission')}`;
    print([`Wrote a ${flags.format} package with ${contents} to ${oneLine(flags.out)}.`]);
    for (const note of event.notes) printToStderr(oneLine(note));
  }
}

export function addExport(grundy: Command): void {
  const command = grundy
    .command('export')
    .description('write a problem as an ICPC package, for Kattis, DOMjudge and their tools')
    .argument('<problem>', PROBLEM_HELP)
    .requiredOption('-o, --out <dir>', "the package's folder, which must be new or empty")
    .addOption(new Option('--format <version>', "the format's version").choices(FORMATS).default(FORMATS[0]))
    .option('--latex', 'turn Markdown statements into LaTeX, which BAPCtools needs (legacy always does)');
  withWorkspaceOptions(command)
    .addHelpText('after', examples('export nim --out nim', 'export ./stones --out packages/stones --format legacy'))
    .action(run);
}
