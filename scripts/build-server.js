// Builds the server and its judging process. Their libraries are bundled, so that an install for the command line stays small.
import { build } from 'esbuild';

/** BullMQ names these, and loads one only if it is asked to. */
const BULLMQ_BACK_ENDS = ['pg', '@valkey/valkey-glide'];

export function buildServer(options) {
  return build({
    ...options,
    entryPoints: { server: 'checker/server/index.ts', judging: 'checker/server/judging/process-main.ts' },
    external: [...options.external, 'libsql', ...BULLMQ_BACK_ENDS],
  });
}
