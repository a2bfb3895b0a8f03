import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

const source = (path) => fileURLToPath(new URL(path, import.meta.url));

/** These run one at a time, after all the others. */
const ALONE = [
  // Keeps a core busy on purpose.
  'test/checker/sandbox/machine.test.ts',
  // Needs runs that are quick enough for a spare supervisor to start.
  'test/checker/sandbox/scheduler.test.ts',
  // Waits for a process of the lowest priority, which a busy machine starves.
  'test/checker/program/precompiled-header.test.ts',
];

/** The slowest files start first, in this order, so that none is left to run by itself at the end. */
const SLOWEST = [
  'test/problems/catalogue.test.ts',
  'test/package.test.ts',
  'test/checker/server/',
  'test/checker/web/',
  'test/checker/export/',
  'test/checker/',
  'test/',
];

class SlowestFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) => SLOWEST.findIndex((path) => moduleId.startsWith(source(path)));
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

function defineProject(test) {
  return {
    resolve: {
      alias: { 'grundy/generators': source('generators/index.ts'), 'grundy/reference': source('reference/index.ts') },
    },
    // Only guards against a hang: tests compile real programs, and no test asserts a speed.
    test: { testTimeout: 300_000, hookTimeout: 300_000, expect: { poll: { timeout: 120_000 } }, ...test },
  };
}

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-set-up.ts',
    sequence: { sequencer: SlowestFirst },
    projects: [
      defineProject({
        name: 'parallel',
        include: ['test/**/*.test.ts'],
        exclude: ['test/fixtures/**', ...ALONE],
        // One more than the cores, since tests often wait. Each file starts several processes, so three are enough.
        maxWorkers: Math.min(3, availableParallelism() + 1),
        sequence: { groupOrder: 1 },
      }),
      defineProject({ name: 'alone', include: ALONE, maxWorkers: 1, sequence: { groupOrder: 2 } }),
    ],
  },
});
