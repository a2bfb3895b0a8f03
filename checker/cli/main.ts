import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { systemErrorCode, JudgeError, errorMessage, UsageError } from '../base/errors.js';
import { printable } from '../report/text.js';
import { addBackup } from './backup.js';
import { normalizeCompilerFlag } from './build-options.js';
import { addDoctor } from './doctor.js';
import { EXIT } from './exit.js';
import { addExport } from './export.js';
import { addGenerate } from './generate.js';
import { addGrade } from './grade.js';
import { addHarden } from './harden.js';
import { interruption } from './interruption.js';
import { addInfer } from './infer.js';
import { addJudge } from './judge.js';
import { addList } from './list.js';
import { addListen } from './listen.js';
import { addNew } from './new.js';
import { examples } from './options.js';
import { addPlay } from './play.js';
import { addServe } from './serve.js';
import { addShow } from './show.js';
import { addSimilar } from './similar.js';
import { addStress } from './stress.js';
import { addTest } from './test.js';
import { addUser } from './user.js';
import { addVerify } from './verify.js';
import { addWorker } from './worker.js';

/** By their heading in the help. */
const COMMANDS = {
  'Solving problems:': [addJudge, addStress, addInfer, addTest, addList, addShow, addPlay, addListen],
  'Marking a class:': [addGrade, addSimilar],
  'Setting problems:': [addNew, addVerify, addHarden, addGenerate, addExport],
  'Running an online judge:': [addServe, addUser, addBackup, addWorker],
  'Getting help:': [addDoctor],
};

function createProgram(): Command {
  const grundy = new Command('grundy')
    .description('An online judge and problem checker for programming contests.')
    .version(manifest.version)
    .exitOverride()
    .configureOutput({
      outputError: (text, write) => {
        write(printable(text).replace(/^error/, 'grundy'));
      },
    })
    .showHelpAfterError('Add --help to see how it is used.')
    .addHelpText(
      'after',
      examples('list', 'show nim', 'judge nim my.cpp', 'judge ./tests my.py', 'serve', 'help judge'),
    );
  for (const [heading, commands] of Object.entries(COMMANDS)) {
    grundy.commandsGroup(heading);
    for (const add of commands) add(grundy);
  }
  // Beside each command's arguments, its description would not fit in 80 columns.
  return grundy.helpCommand(true).configureHelp({ subcommandTerm: (command) => command.name() });
}

function reportError(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.passed : EXIT.usage;
  if (interruption.aborted) return interruption.reason as number;
  const isExpected = error instanceof UsageError || error instanceof JudgeError || systemErrorCode(error) !== undefined;
  process.stderr.write(`grundy: ${isExpected ? '' : 'internal error: '}${printable(errorMessage(error))}\n`);
  return error instanceof UsageError ? EXIT.usage : EXIT.judgeError;
}

// It is not an error when a reader such as `head` closes the pipe early.
process.stdout.on('error', (error) => {
  if (systemErrorCode(error) !== 'EPIPE') process.exit(reportError(error));
});

createProgram()
  .parseAsync(process.argv.map(normalizeCompilerFlag))
  .catch((error: unknown) => (process.exitCode = reportError(error)));
