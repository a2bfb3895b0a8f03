import type { Command } from 'commander';
import { MAX } from '../base/limits.js';
import type { ServeOptions } from '../server/serve.js';
import { untilInterrupted } from './interruption.js';
import { examples, wholeNumber, withConfigOption } from './options.js';
import { print, printToStderr, style } from './output.js';
import { redisOption, withDataOption, withServerModule } from './server-part.js';

async function run(options: ServeOptions): Promise<void> {
  // A write past a limit on a file's size then fails as on a full disk, and does not end the server.
  process.on('SIGXFSZ', () => undefined);
  const { url, setupLink, close } = await withServerModule('serve', ({ serve }) => serve(options));
  print([
    `Grundy is serving on ${style.paint.bold(url)}`,
    ...(setupLink === undefined ? [] : ['To make the admin, open this one-time link:', `  ${setupLink}`]),
  ]);
  if (options.jobs === 0 && options.redis === undefined)
    printToStderr('With --jobs 0 and no --redis, nothing is judged.');
  await untilInterrupted();
  await close();
}

export function addServe(grundy: Command): void {
  const command = withDataOption(grundy.command('serve'))
    .description('run the online judge, for practice, homework and contests')
    .option('-p, --port <n>', 'the port; 0 takes a free one', wholeNumber(0, 65_535), 8080)
    .option('--host <address>', 'the address to listen on; 0.0.0.0 lets other machines in', '127.0.0.1')
    .option('-j, --jobs <n>', 'how many submissions at once (default: one for each core)', wholeNumber(0, MAX.jobs))
    .option('--problems <dir>', 'a folder of problems to serve beside the bundled ones')
    .option('--rate-limit <n>', 'submissions a minute for each user; 0 is no limit', wholeNumber(0, 1e6), 30)
    .addOption(redisOption('hand judging to workers too, through this Redis'));
  withConfigOption(command)
    .addHelpText('after', examples('serve', 'serve --host 0.0.0.0 --problems ./round-1'))
    .action(run);
}
