import { type Command, Option } from 'commander';
import { createProblem } from '../readers/grundy/template.js';
import { indent } from '../report/text.js';
import { examples } from './options.js';
import { print } from './output.js';

interface Flags {
  readonly check?: boolean;
  readonly interactive?: boolean;
  readonly subtasks?: boolean;
  readonly cpp?: boolean;
}

function run(folder: string, { check, interactive, subtasks, cpp }: Flags): void {
  const name = folder.replace(/^\.\//, '');
  const kind = subtasks ? 'subtasks' : interactive ? 'interactive' : check ? 'check' : 'plain';
  print([
    `Made ./${name}, a small working problem to edit into yours:`,
    ...indent(createProblem(name, { kind, language: cpp ? 'cpp' : 'ts' })),
    `Check it after each change with: grundy verify ./${name}`,
  ]);
}

export function addNew(grundy: Command): void {
  grundy
    .command('new')
    .description('make ./NAME, a working problem to start from')
    .argument('<name>', "the problem's id, and the name of its folder")
    .addOption(new Option('--check', 'with a checker, for where several answers are right').conflicts('interactive'))
    .option('--interactive', 'with an interactor, which talks to the submission')
    .addOption(new Option('--subtasks', 'with subtasks, for an olympiad').conflicts(['check', 'interactive']))
    .option('--cpp', 'with the reference, generator, checker and interactor in C++')
    .addHelpText(
      'after',
      examples(
        'new my-problem',
        'new my-problem --check',
        'new my-problem --subtasks',
        'new my-problem --interactive --cpp',
      ),
    )
    .action(run);
}
