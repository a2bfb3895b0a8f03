import { UsageError } from '../../base/errors.js';
import { displayPath } from '../../base/paths.js';

/** For a feature of a package that could change a verdict. docs/packages.md lists them all. */
export function createUnsupportedError(path: string, feature: string): UsageError {
  return new UsageError(`${displayPath(path)}: ${feature} is not supported, and verdicts could be wrong without it`);
}
