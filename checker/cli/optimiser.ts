const MANY_TESTS = 500;
/** Fifteen times the default, which a hot loop still spends within milliseconds. */
const BYTECODE_BUDGET = 1_000_000;

/**
 * Node 20 optimises the whole path of a test after some hundreds of them. On busy cores that costs more than it
 * saves. Later versions have no such flag.
 */
export async function delayOptimising(tests: number): Promise<void> {
  // A changed flag invalidates Node's own code cache, which would slow a short job.
  if (tests < MANY_TESTS || !process.versions.node.startsWith('20.')) return;
  (await import('node:v8')).setFlagsFromString(`--interrupt-budget=${BYTECODE_BUDGET}`);
}
