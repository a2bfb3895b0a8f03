/** What a generator file exports, random families and edge cases, and their expansion into one recipe for each test. */
import type { Lines } from '../base/lines.js';
import type { Random } from '../base/random.js';

const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.+-]{0,99}$/u;

/** Random tests, one for each size. */
export interface Family {
  readonly sizes: readonly number[];
  readonly make: (random: Random, size: number) => Lines;
}

/** One test, aimed at one mistake. */
export interface Edge {
  readonly catches: string;
  readonly make: (random: Random) => Lines;
}

/** The stack trace of each `family` or `edge` call, so that an error in one of its tests can name the source line. */
const origins = new WeakMap<object, Error>();

function withOrigin<Entry extends object>(entry: Entry): Entry {
  origins.set(entry, new Error());
  return entry;
}

/** Tests named NAME-SIZE, each from its own seed. A size may be given more than once. */
export function family(sizes: readonly number[], make: Family['make']): Family {
  return withOrigin({ sizes, make });
}

/** An edge case. `catches` describes the mistake that it targets, and is shown to a contestant who fails it. */
export function edge(catches: string, make: Edge['make']): Edge {
  return withOrigin({ catches, make });
}

/** How to make one test. */
export interface Recipe {
  readonly make: (random: Random) => Lines;
  readonly catches?: string;
  /** The size that a family's test is made at. */
  readonly size?: number;
  readonly origin: Error;
}

function* expandEntry(name: string, entry: Family | Edge): Generator<[string, Recipe], void> {
  const origin = origins.get(entry);
  if (!origin) throw new TypeError(`"${name}" must be a family(...) or an edge(...)`);
  if (!NAME.test(name))
    throw new TypeError(`"${name}" can't name a test: use letters, digits and dashes`, { cause: origin });
  if ('catches' in entry) {
    yield [name, { ...entry, origin }];
    return;
  }
  const uses = new Map<number, number>();
  for (const size of entry.sizes) {
    const use = (uses.get(size) ?? 0) + 1;
    uses.set(size, use);
    yield [`${name}-${size}${use > 1 ? `-${use}` : ''}`, { make: (random) => entry.make(random, size), size, origin }];
  }
}

/** The tests, by name, of what a generator file exports. */
export function recipesOf(exported: unknown): Map<string, Recipe> {
  if (typeof exported !== 'object' || exported === null || origins.has(exported)) {
    throw new TypeError('its default export must be an object of named family(...) and edge(...) entries');
  }
  const recipes = new Map<string, Recipe>();
  for (const [key, entry] of Object.entries(exported as Record<string, Family | Edge>)) {
    for (const [name, recipe] of expandEntry(key, entry)) {
      if (recipes.has(name)) throw new TypeError(`two tests are called "${name}"`, { cause: recipe.origin });
      recipes.set(name, recipe);
    }
  }
  return recipes;
}
