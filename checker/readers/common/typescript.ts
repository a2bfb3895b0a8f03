import { extensionOf } from '../../base/paths.js';

export function isTypeScript(path: string): boolean {
  return extensionOf(path) === 'ts';
}
