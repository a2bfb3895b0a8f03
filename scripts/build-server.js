// Builds the server and its judging process. Their libraries are bundled, so that an install for the command line stays small.
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { licencesOf } from './licences.js';

/** BullMQ names these, and loads one only if it is asked to. */
const BULLMQ_BACK_ENDS = ['pg', '@valkey/valkey-glide'];

export async function buildServer(options) {
  const { metafile } = await build({
    ...options,
    entryPoints: { server: 'checker/server/index.ts', judging: 'checker/server/judging/process-main.ts' },
    external: [...options.external, 'libsql', ...BULLMQ_BACK_ENDS],
    metafile: true,
  });
  writeFileSync('dist/server-licences.txt', licencesOf(Object.keys(metafile.inputs)));
}
