/** The package format knows only these four verdicts. */
export const PACKAGE_VERDICTS = ['AC', 'WA', 'TLE', 'RTE'] as const;
export type PackageVerdict = (typeof PACKAGE_VERDICTS)[number];

/** Every test's verdict must be permitted, and some test's must be among the required. */
export interface Expectation {
  /** A pattern for the tests or groups that it applies to. The default is all. */
  readonly scope?: string | undefined;
  readonly permitted?: readonly PackageVerdict[] | undefined;
  readonly required?: readonly PackageVerdict[] | undefined;
  readonly score?: readonly [min: number, max: number] | undefined;
  /** It is accepted as a whole, but for less than the full score. */
  readonly isPartial?: boolean;
  /** The checker's feedback on some test contains this. */
  readonly message?: string | undefined;
  /** How its time on these tests bounds the time limit. */
  readonly bound?: 'lower' | 'upper' | undefined;
}

/** One of the submissions that come with a problem. */
export interface Solution {
  readonly name: string;
  readonly path: string;
  /** A language's id, if the extension does not determine it. */
  readonly language?: string | undefined;
  /** The file or class to start, among several. */
  readonly entry?: string | undefined;
  /** None if the problem does not say what it should get. */
  readonly expectations: readonly Expectation[];
}

export function mustBeAccepted({ expectations }: Solution): boolean {
  return expectations.some(({ scope, permitted }) => scope === undefined && permitted?.join() === 'AC');
}

/** The positions in `name` that a pattern with stars can reach from those in `starts`. */
function advance(pattern: string, name: string, starts: readonly number[]): number[] {
  let positions = [...starts];
  for (const letter of pattern) {
    if (letter !== '*') {
      positions = positions.filter((at) => name.startsWith(letter, at)).map((at) => at + letter.length);
      continue;
    }
    const reached = new Set(positions);
    // A Set's iterator also visits what is added meanwhile.
    for (const at of reached) if (at < name.length && name[at] !== '/') reached.add(at + 1);
    positions = [...reached];
  }
  return positions;
}

/**
 * Whether a pattern of the package format, with `*` and `{a,b}`, matches the name or a folder above
 * it. The pattern is untrusted, so it is not made into a regular expression, which could run for ever.
 */
export function matchesPattern(pattern: string | undefined, name: string, orAbove = true): boolean {
  if (pattern === undefined) return true;
  let positions = [0];
  for (const [index, part] of pattern
    .replace(/\/$/, '')
    .split(/\{([^{}]*)\}/)
    .entries()) {
    const choices = index % 2 === 0 ? [part] : part.split(',').map((choice) => choice.trim());
    positions = [...new Set(choices.flatMap((choice) => advance(choice, name, positions)))];
  }
  return positions.some((at) => at === name.length || (orAbove && name[at] === '/'));
}
