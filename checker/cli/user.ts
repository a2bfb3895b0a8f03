import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { jsonLine, table } from '../report/text.js';
import { examples } from './options.js';
import { print, printToStderr } from './output.js';
import { withDataOption, withServerModule } from './server-part.js';

interface Options {
  readonly data: string;
  readonly admin?: boolean;
  readonly worker?: boolean;
  readonly json?: boolean;
}

function show(facts: Readonly<Record<string, string | null>>, { json }: Options): void {
  print(
    json ? [jsonLine(facts)] : table(Object.entries(facts).flatMap(([key, value]) => (value ? [[key, value]] : []))),
  );
}

async function add(name: string, options: Options): Promise<void> {
  const role = options.admin ? 'admin' : options.worker ? 'worker' : 'contestant';
  const isNew = !existsSync(options.data);
  show({ ...(await withServerModule('accounts', ({ addUser }) => addUser(options.data, name, role))) }, options);
  // A mistyped --data would otherwise make an account that the real server never sees.
  if (isNew) printToStderr(`Made a new data folder, ${options.data}. If a server has another, give that with --data.`);
}

async function reset(name: string, options: Options): Promise<void> {
  show({ ...(await withServerModule('accounts', ({ resetUser }) => resetUser(options.data, name))) }, options);
}

export function addUser(grundy: Command): void {
  const user = grundy
    .command('user')
    .description("manage the server's accounts, whether or not it is running")
    .addHelpText('after', examples('user add ada --admin', 'user add judges --worker --json', 'user reset ada'));
  const subcommand = (name: string, description: string): Command =>
    withDataOption(user.command(name))
      .description(description)
      .argument('<name>', "the account's name")
      .option('--json', 'print one JSON object');
  subcommand('add', 'make an account, and print its password and its API token')
    .option('--admin', 'it may do everything')
    .addOption(new Option('--worker', 'it is for grundy worker, and may only judge').conflicts('admin'))
    .action(add);
  subcommand('reset', "replace an account's password and API token, and print them").action(reset);
}
