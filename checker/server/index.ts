/** dist/server.cjs: what the command line calls. Each part is loaded, with its libraries, only by the command that needs it. */
export { JudgeError, UsageError } from '../base/errors.js';

export const parts = {
  serve: () => import('./serve.js'),
  worker: () => import('./worker/worker.js'),
  accounts: () => import('./account-commands.js'),
  backup: () => import('./store/backup.js'),
};
