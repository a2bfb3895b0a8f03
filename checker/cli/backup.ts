import type { Command } from 'commander';
import { oneLine } from '../report/text.js';
import { examples } from './options.js';
import { printToStderr } from './output.js';
import { withDataOption, withServerModule } from './server-part.js';

export function addBackup(grundy: Command): void {
  withDataOption(grundy.command('backup'))
    .description("save all the server's data in one file, even while it runs")
    .requiredOption('-o, --out <file>', 'the file to write')
    .addHelpText('after', examples('backup --out round-1.backup'))
    .action(async ({ data, out }: { data: string; out: string }) => {
      await withServerModule('backup', ({ backUp }) => backUp(data, out));
      printToStderr(oneLine(`Saved ${out}. To bring it back: grundy restore ${out} --data NEW-FOLDER`));
    });
  withDataOption(grundy.command('restore'))
    .description('make a new data folder from a backup')
    .argument('<file>', 'what grundy backup wrote')
    .addHelpText('after', examples('restore round-1.backup --data restored'))
    .action(async (file: string, { data }: { data: string }) => {
      await withServerModule('backup', ({ restore }) => restore(file, data));
      printToStderr(oneLine(`Restored. To serve it: grundy serve --data ${data}`));
    });
}
