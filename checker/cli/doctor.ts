import type { Command } from 'commander';
import { diagnose, type Diagnosis } from '../diagnosis.js';
import { configPath } from '../program/config.js';
import { indented, jsonLine, oneLine, printable, table } from '../report/text.js';
import { EXIT } from './exit.js';
import { examples, withConfigOption } from './options.js';
import { print, style } from './output.js';

const FIRST_ABI_TO_SCOPE_SIGNALS = 6;

function mark(isThere: boolean): string {
  return isThere ? style.paint.green('yes') : style.paint.yellow('no');
}

function sandboxLines({ sandbox }: Diagnosis): string[] {
  if ('missing' in sandbox) return printable(sandbox.missing).split('\n');
  const { landlockAbi, namespaces } = sandbox;
  const isSlower = landlockAbi < FIRST_ABI_TO_SCOPE_SIGNALS && !namespaces;
  return table([
    [mark(true), 'Landlock', `ABI ${landlockAbi}: files outside a run's folder are closed to it`],
    [
      mark(true),
      'seccomp',
      `an allow-list of system calls${isSlower ? ', and a filter for each run, which is slower' : ''}`,
    ],
    [mark(true), 'limits', 'CPU time, wall time, memory, output, threads and disk; no capabilities'],
    [
      mark(namespaces),
      'namespaces',
      namespaces ? 'PID, network and IPC, as a second wall' : 'not granted here; every guarantee holds without them',
    ],
  ]);
}

function languageLines({ languages }: Diagnosis): string[] {
  return table(
    languages.map((language) => [
      mark('programs' in language),
      oneLine(language.id),
      oneLine('programs' in language ? (language.programs.at(-1) ?? '') : language.missing),
    ]),
  );
}

async function run({ config, json }: { config?: string; json?: boolean }): Promise<void> {
  const diagnosis = await diagnose(config);
  const { bold } = style.paint;
  const files = table([
    ['cache', oneLine(diagnosis.cache)],
    ['configuration', oneLine(config ?? configPath())],
  ]);
  const sections = { Sandbox: sandboxLines(diagnosis), Languages: languageLines(diagnosis), Files: files };
  print(
    json
      ? [jsonLine(diagnosis)]
      : Object.entries(sections).flatMap(([title, lines]) => [bold(title), ...indented(lines)]),
  );
  process.exitCode = 'missing' in diagnosis.sandbox ? EXIT.failed : EXIT.passed;
}

export function addDoctor(grundy: Command): void {
  const command = grundy
    .command('doctor')
    .description("show this machine's languages and sandbox, and what to install")
    .option('--json', 'print one JSON object');
  withConfigOption(command).addHelpText('after', examples('doctor')).action(run);
}
