import type { Group } from '../../problem/scoring.js';

/** Throws unless each group requires only groups of the list, and none requires itself, however indirectly. */
export function requireSoundDependencies(groups: readonly Group[], fault: (message: string) => Error): void {
  const known = new Set(groups.map(({ name }) => name));
  const settled = new Set<string>();
  for (let rest = groups; rest.length > 0; rest = rest.filter(({ name }) => !settled.has(name))) {
    const ready = rest.filter(({ requires = [] }) => requires.every((name) => settled.has(name)));
    for (const { name } of ready) settled.add(name);
    if (ready.length > 0) continue;
    const unknown = rest.flatMap(({ requires = [] }) => requires).find((name) => !known.has(name));
    throw fault(unknown ? `a dependency names no group "${unknown}"` : 'the dependencies of its groups form a cycle');
  }
}
