import type { Command } from 'commander';
import { diagnose, type Diagnosis, withSelfTests } from '../program/diagnosis.js';
import { configPath } from '../program/config.js';
import { indent, jsonLine, oneLine, printable, table } from '../report/text.js';
import { EXIT } from './exit.js';
import { examples, withConfigOption } from './options.js';
import { print, style } from './output.js';

const FIRST_ABI_TO_SCOPE_SIGNALS = 6;

function formatMark(isThere: boolean): string {
  return isThere ? style.paint.green('yes') : style.paint.yellow('no');
}

function sandboxLines({ sandbox }: Diagnosis): string[] {
  if ('missing' in sandbox) return printable(sandbox.missing).split('\n');
  const { landlockAbi, namespaces, stackLimitKb } = sandbox;
  const isSlower = landlockAbi < FIRST_ABI_TO_SCOPE_SIGNALS && !namespaces;
  return table([
    [formatMark(true), 'Landlock', `ABI ${landlockAbi}: files outside a run's folder are closed to it`],
    [
      formatMark(true),
      'seccomp',
      `an allow-list of system calls${isSlower ? ', and a filter for each run, which is slower' : ''}`,
    ],
    [formatMark(true), 'limits', 'CPU time, wall time, memory, output, threads and disk; no capabilities'],
    [
      formatMark(namespaces),
      'namespaces',
      namespaces
        ? "PID, network, IPC and mount: a run's root holds only what it is granted"
        : 'not granted here; the supervisor hides files instead, which is slower',
    ],
    ...(stackLimitKb === undefined
      ? []
      : [
          [
            formatMark(false),
            'stack',
            `limited to ${stackLimitKb} KiB, so deep recursion is JE. Lift it: ulimit -H -s unlimited, or LimitSTACK=infinity`,
          ],
        ]),
  ]);
}

function languageLines({ languages }: Diagnosis): string[] {
  const details = languages.map((language) => {
    if ('missing' in language) return printable(language.missing).split('\n');
    return [oneLine(language.programs.at(-1) ?? '') + (language.selfTest ? '' : ' (found, but no self_test was run)')];
  });
  const rows = table(
    languages.map((language, at) => [formatMark('programs' in language), oneLine(language.id), details[at]?.[0] ?? '']),
  );
  return rows.flatMap((row, at) => [row, ...indent(indent(details[at]?.slice(1) ?? []))]);
}

async function run({ config, json, quick }: { config?: string; json?: boolean; quick?: boolean }): Promise<void> {
  const found = await diagnose(config);
  const diagnosis = quick ? found : await withSelfTests(found, config);
  const { bold } = style.paint;
  const files = table([
    ['cache', oneLine(diagnosis.cache)],
    ['configuration', oneLine(config ?? configPath())],
  ]);
  const sections = { Sandbox: sandboxLines(diagnosis), Languages: languageLines(diagnosis), Files: files };
  print(
    json
      ? [jsonLine(diagnosis)]
      : Object.entries(sections).flatMap(([title, lines]) => [bold(title), ...indent(lines)]),
  );
  const isBroken = 'missing' in diagnosis.sandbox || diagnosis.languages.some(({ selfTest }) => selfTest === 'failed');
  process.exitCode = isBroken ? EXIT.failed : EXIT.passed;
}

export function addDoctor(grundy: Command): void {
  const command = grundy
    .command('doctor')
    .description("try this machine's languages and sandbox, and say what to install")
    .option('--quick', 'only look for the languages, and run no program in them')
    .option('--json', 'print one JSON object');
  withConfigOption(command).addHelpText('after', examples('doctor')).action(run);
}
