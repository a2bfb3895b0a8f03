import type { Command } from 'commander';
import { MAX } from '../base/limits.js';
import { UsageError } from '../base/errors.js';
import { pluralize, oneLine } from '../report/text.js';
import type { WorkerOptions } from '../server/worker/worker.js';
import { interruption } from './interruption.js';
import { examples, wholeNumber, withConfigOption } from './options.js';
import { print } from './output.js';
import { redisOption, urlWith, withServerModule } from './server-part.js';

async function run(options: Omit<WorkerOptions, 'token'>): Promise<void> {
  const token = process.env.GRUNDY_TOKEN?.trim() ?? '';
  // Nothing that the worker starts has a use for it.
  delete process.env.GRUNDY_TOKEN;
  if (!/^\w+$/.test(token))
    throw new UsageError('set GRUNDY_TOKEN to the token that "grundy user add NAME --worker" prints');
  await withServerModule('worker', ({ runWorker }) =>
    runWorker({ ...options, token }, interruption, ({ jobs, languages }) => {
      const ids = languages.map(({ id }) => id).join(', ');
      print([oneLine(`Judging for ${options.server} with ${pluralize(jobs, 'job')}, in ${ids}`)]);
    }),
  );
}

export function addWorker(grundy: Command): void {
  const command = grundy
    .command('worker')
    .description("judge for a server on another machine, with a worker's token in GRUNDY_TOKEN")
    .addOption(redisOption('the Redis that the server was given').makeOptionMandatory())
    .requiredOption('--server <url>', "the server's address", urlWith('http', 'https'))
    .option('-j, --jobs <n>', 'how many submissions at once (default: one for each core)', wholeNumber(1, MAX.jobs));
  withConfigOption(command)
    .addHelpText('after', examples('worker --redis redis://judge.example.org --server https://judge.example.org'))
    .action(run);
}
