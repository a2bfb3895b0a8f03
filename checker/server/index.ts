/** The entry point of dist/server.cjs. Each part and its libraries are loaded only by the command that needs them. */
export { JudgeError, UsageError } from '../base/errors.js';

export const parts = {
  serve: () => import('./serve.js'),
  worker: () => import('./worker/worker.js'),
  accounts: () => import('./account-commands.js'),
  backup: () => import('./store/backup.js'),
};
