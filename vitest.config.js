import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

const source = (path) => fileURLToPath(new URL(path, import.meta.url));

/** These need a quiet machine, but don't disturb each other. They run after all the others. */
const QUIET = [
  // Keeps one core busy on purpose.
  'test/checker/sandbox/busy-core.test.ts',
  // Waits for a process of the lowest priority, which needs an idle core.
  'test/checker/program/precompiled-header.test.ts',
];

/** Runs last and by itself, since it needs runs that are quick enough for a spare supervisor to start. */
const ALONE = ['test/checker/sandbox/scheduler.test.ts'];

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
    test: {
      isolate: false,
      setupFiles: 'test/support/fresh-modules.ts',
      // Only guards against a hang: tests compile real programs, and no test asserts a speed.
      testTimeout: 300_000,
      hookTimeout: 300_000,
      expect: { poll: { timeout: 120_000 } },
      ...test,
    },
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
        exclude: ['test/fixtures/**', ...QUIET, ...ALONE],
        // One more than the cores, since tests often wait. Each file starts several processes, so three are enough.
        maxWorkers: Math.min(3, availableParallelism() + 1),
        sequence: { groupOrder: 1 },
      }),
      defineProject({ name: 'quiet', include: QUIET, maxWorkers: 2, sequence: { groupOrder: 2 } }),
      defineProject({ name: 'alone', include: ALONE, maxWorkers: 1, sequence: { groupOrder: 3 } }),
    ],
  },
});
