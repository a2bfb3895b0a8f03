import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    alias: { 'grundy/generators': source('generators/index.ts'), 'grundy/reference': source('reference/index.ts') },
  },
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/fixtures/**'],
    globalSetup: 'test/support/global-set-up.ts',
    // Only a guard against a hang: tests compile real programs, and no test asserts a speed.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
