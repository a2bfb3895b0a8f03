import { dirname, join, resolve } from 'node:path';
import { UsageError } from '../base/errors.js';
import { displayPath, isWithin, tryStat } from '../base/paths.js';
import type { Result } from '../judge/result.js';

/** By language id: the file that describes a project, and how the compiler says that it lacks one of its packages. */
const PROJECTS = new Map([
  ['rust', { file: 'Cargo.toml', missing: /^error\[E04(?:32|33|63)\]/m }],
  ['go', { file: 'go.mod', missing: /no required module provides|cannot find package|is not in (?:std|GOROOT)/ }],
]);

/** A test is sound, but needs something that Grundy lacks, such as another judge's tests. The user may skip these. */
export class UnsupportedError extends UsageError {}

/** A source is compiled without its project's packages. If it needs them, the compile error is not its fault. */
export function refuseProjectBuild(library: string, { submission, language, message }: Result): void {
  const project = PROJECTS.get(language);
  if (!project?.missing.test(message)) return;
  for (let path = resolve(submission); path !== resolve(library) && isWithin(resolve(library), path);) {
    path = dirname(path);
    const file = join(path, project.file);
    if (tryStat(file))
      throw new UnsupportedError(`building with the packages of ${displayPath(file)} is not supported`);
  }
}
