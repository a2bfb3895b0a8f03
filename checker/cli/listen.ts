import { mkdirSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import type { Command } from 'commander';
import { saveTask } from '../listen/save.js';
import type { Task } from '../readers/common/companion-task.js';
import { withFileErrors } from '../base/paths.js';
import { clip, pluralize, indent, oneLine } from '../report/text.js';
import { interruption, untilInterrupted } from './interruption.js';
import { examples, wholeNumber } from './options.js';
import { print, printToStderr, style } from './output.js';

function saveAndReport(task: Task, out: string): void {
  const { folder, isNew, timeSeconds, memoryMib, caveats } = saveTask(task, out);
  const facts = isNew
    ? `${pluralize(task.tests.length, 'sample')}, ${timeSeconds} s, ${memoryMib} MiB`
    : 'already there';
  print([
    `${style.paint.bold(oneLine(folder))}  ${clip(oneLine(task.name), style.width)}: ${facts}`,
    ...indent(caveats),
  ]);
}

async function run({ out, port }: { out: string; port?: number }): Promise<void> {
  withFileErrors(out, () => mkdirSync(out, { recursive: true }));
  const { listen } = await import('../listen/listener.js');
  const server = await listen(
    {
      take: (task) => saveAndReport(task, out),
      refuse: (reason) => printToStderr(clip(oneLine(`Refused a request: ${reason}`), style.width)),
    },
    port,
  );
  printToStderr(
    `Listening on 127.0.0.1:${(server.address() as AddressInfo).port}. Click Competitive Companion's button on a problem or a contest.`,
  );
  printToStderr('Then: grundy judge FOLDER my.cpp --watch. Ctrl-C ends this.');
  await untilInterrupted();
  server.close().closeAllConnections();
  interruption.throwIfAborted();
}

export function addListen(grundy: Command): void {
  grundy
    .command('listen')
    .description('receive problems from the Competitive Companion browser extension')
    .option('-o, --out <dir>', 'where to make a folder for each problem', '.')
    .option('-p, --port <n>', "the port (default: the first of the extension's that is free)", wholeNumber(0, 65_535))
    .addHelpText('after', examples('listen', 'listen --out round-40'))
    .action(run);
}
