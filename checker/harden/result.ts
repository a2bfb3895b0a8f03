/** What `harden --json` prints. */
import { contentToString } from '../base/content.js';
import { digest } from '../cache/cache.js';
import { type Change, listChanges, MISTAKES } from '../mutate/mutation.js';
import type { Verdict } from '../run/result.js';
import { getRequiredFolder } from '../stress/validity.js';
import type { Choice } from './choose.js';
import { type Approval, type Exposure, isGap, passesAll, type Suspect } from './suspect.js';

/** A mutant, or a submission, which has only a `source`. */
export interface Survivor {
  readonly source: string;
  readonly mistake?: string;
  readonly changes?: readonly Change[];
}

/** It passes the present tests, and fails a valid input. */
export interface Gap extends Survivor {
  readonly verdict: Verdict;
  readonly message: string;
  readonly input: string;
  readonly expected: string;
  readonly got: string;
  readonly validity: Approval['validity'];
  /** The name of a new test that catches it. Null if there was no room for one. */
  readonly test: string | null;
}

export interface NewTest {
  readonly name: string;
  readonly input: string;
  readonly answer: string;
  readonly validity: Approval['validity'];
  /** How it goes beyond the inferred format, if it does and no validator has approved it. */
  readonly beyond?: string | undefined;
  /** The folder of the tests whose validator arguments it needs. */
  readonly group?: string | undefined;
  /** The gaps that it was chosen for, by their indices. */
  readonly catches: readonly number[];
  /** The bounds and kinds of answer that no earlier test reaches. */
  readonly reaches: readonly string[];
}

/** A right solution fails a valid input, so either it or the reference is wrong. Such an input is never a new test. */
export interface Dispute {
  readonly solution: string;
  readonly input: string;
  readonly message: string;
}

export interface Findings {
  /** How many mutants or submissions were tried, and how many of them the tests catch without the new ones and with them. */
  readonly total: number;
  readonly caughtBefore: number;
  readonly caughtAfter: number;
  readonly gaps: readonly Gap[];
  /** `isUnfinished` if there was no time to run it on every present test. */
  readonly undecided: readonly (Survivor & { readonly isUnfinished: boolean })[];
  readonly tests: readonly NewTest[];
}

export interface Hardening extends Findings {
  readonly problem: string;
  readonly suspects: 'mutants' | 'submissions';
  readonly solutions: readonly string[];
  readonly presentTests: number;
  readonly seed: number;
  /** The time of the search, without compiling. */
  readonly seconds: number;
  /** How many different inputs were drawn. */
  readonly runs: number;
  /** The format that the inputs kept to, if it was inferred. */
  readonly format?: string | undefined;
  readonly disputes: readonly Dispute[];
  readonly warnings: readonly string[];
}

function describeSuspect({ origin, mutation }: Suspect): Survivor {
  return {
    source: origin.name,
    ...(mutation && { mistake: MISTAKES[mutation.mistake], changes: listChanges(mutation) }),
  };
}

function findBreach({ input, validity }: Choice): string | undefined {
  return validity === 'inferred' ? input.beyond : undefined;
}

function nameTest(choice: Choice): string {
  const { test } = choice;
  return `${findBreach(choice) === undefined ? 'hardened' : 'guessed'}-${digest(contentToString(test.input)).slice(0, 8)}`;
}

/** `rejected` is the number of submissions that failed the present tests, and so never became suspects. */
export function summarize(suspects: readonly Suspect[], choices: readonly Choice[], rejected: number): Findings {
  const position = ({ mutation }: Suspect): number => mutation?.edits[0].start ?? 0;
  const survivors = suspects
    .filter(({ caughtBy }) => caughtBy === undefined)
    .sort((a, b) => a.origin.name.localeCompare(b.origin.name, 'en', { numeric: true }) || position(a) - position(b));
  const gaps = survivors.filter(isGap);
  const caughtBefore = rejected + suspects.length - survivors.length;
  const describeGap = (gap: Suspect): Gap => {
    const { test, result, validity } = gap.exposure as Exposure;
    const choice = choices.find(({ catches }) => catches.includes(gap));
    return {
      ...describeSuspect(gap),
      verdict: result.verdict,
      message: result.message,
      input: contentToString(test.input),
      expected: result.expected ?? '',
      got: result.got ?? '',
      validity,
      test: choice ? nameTest(choice) : null,
    };
  };
  return {
    total: rejected + suspects.length,
    caughtBefore,
    caughtAfter: choices.reduce((sum, { catches }) => sum + catches.length, caughtBefore),
    gaps: gaps.map(describeGap),
    undecided: survivors
      .filter((suspect) => !isGap(suspect))
      .map((suspect) => ({ ...describeSuspect(suspect), isUnfinished: !passesAll(suspect) })),
    tests: choices.map((choice) => ({
      name: nameTest(choice),
      input: contentToString(choice.test.input),
      answer: contentToString(choice.test.answer),
      validity: choice.validity,
      beyond: findBreach(choice),
      group: getRequiredFolder(choice.group),
      catches: choice.catches.map((gap) => gaps.indexOf(gap)),
      reaches: choice.reaches,
    })),
  };
}
