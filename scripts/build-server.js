// Builds the server and its judging process. Their libraries are bundled, to keep a command-line install small.
import { build } from 'esbuild';

/** BullMQ's optional dependencies, which it loads only on request. */
const BULLMQ_BACK_ENDS = ['pg', '@valkey/valkey-glide'];

export function buildServerBundle(entryPoints, options) {
  return build({ ...options, entryPoints, external: [...options.external, 'libsql', ...BULLMQ_BACK_ENDS] });
}
