/**
 * Runs before each test file. Files share a process, so that libraries are loaded only once. Each file still gets its
 * own copy of the project's modules, and none of the previous file's stubs.
 */
import { vi } from 'vitest';

vi.resetModules();
vi.unstubAllEnvs();
vi.restoreAllMocks();
vi.useRealTimers();
// Each copy of the cache's leases listens for the end of the process.
process.setMaxListeners(0);
