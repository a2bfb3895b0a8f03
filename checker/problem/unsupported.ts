import { UsageError } from '../errors.js';
import { shown } from '../paths.js';

/** For a feature of a package that could change a verdict. docs/packages.md lists them all. */
export function unsupported(path: string, feature: string): UsageError {
  return new UsageError(`${shown(path)}: ${feature} is not supported, and verdicts could be wrong without it`);
}
