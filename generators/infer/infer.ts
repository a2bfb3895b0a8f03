/**
 * Infers an input format from tests. A search finds the shortest structure that matches a few small tests. A survey
 * then reads every test by it, and gathers bounds and properties. A test that does not match joins the few, and the
 * search runs again.
 */
import { MAX_LENGTH } from '../notation/scanner.js';
import type { Latitude } from './extrapolate.js';
import { printFormat } from './print.js';
import { Outline } from './structure/outline.js';
import { type CostedStructure, findStructures, matchesOutline } from './structure/search.js';
import { findCountIds, type Structure } from './structure/structure.js';
import type { Example } from './structure/token-reader.js';
import { Mismatch, Survey } from './survey/survey.js';
import { TypeChange } from './survey/value-facts.js';
import { chooseSearchTests, isCutShort, listDistinctTests, SMALL_BYTES } from './tests.js';

const MAX_ROUNDS = 8;
const SEARCH_BUDGET = 2_000_000;
const SUBSETS = 4;
/** If a structure with printed counts matches this share of the tests, the others are taken to be faulty. */
const MAJORITY = 2 / 3;

export interface InferredFormat {
  readonly format: string;
  /** Allows small values that no test has, so a validator must approve each of its inputs. */
  readonly relaxed: string;
  /** Guesses at the statement's bounds, as extrapolate.ts describes. */
  readonly rounded: string;
  readonly loose: string;
  /** The most tokens and letters that one test has. */
  readonly maxValues: number;
  /** The tests that were left out, because they are empty or end in "..." as Codeforces shows long ones. */
  readonly cutTests: readonly string[];
}

export interface Unexplained {
  readonly format: null;
  readonly test: string;
  readonly line: number;
  readonly reason: string;
}

export type Inference = InferredFormat | Unexplained;

/** Reads the tests by the structure. Small ones are read first to learn which values are strings. */
function surveyTests(structure: Structure, tests: readonly Example[]): Survey | Mismatch {
  const wordIds = new Set<number>();
  const small = tests.filter(({ size }, index) => size <= SMALL_BYTES && index < 32);
  for (let isFirst = true; ; isFirst = false) {
    const survey = new Survey(structure, wordIds);
    try {
      for (const test of isFirst ? small : tests) survey.read(test);
      if (!isFirst) return survey;
      survey.values.forEach(({ id, type }) => type === 'word' && wordIds.add(id));
    } catch (error) {
      if (error instanceof Mismatch) return error;
      if (!(error instanceof TypeChange)) throw error;
      wordIds.add(error.id);
    }
  }
}

/** A rough measure of how much the values vary. It is low where each value of the format has one meaning. */
function measureData(survey: Survey): number {
  return survey.values.reduce((bits, { type, count, integers, words }) => {
    const { spread, min, max, innerRelations } = type === 'word' && words ? words.lengths : integers;
    const range = max > min ? Math.log2(Math.min(max - min, 2 ** 64) + 1) : 0;
    const bounds = innerRelations.chooseBounds(1, max).length + innerRelations.chooseBounds(-1, min).length;
    return bits + count * (Math.log2(spread + 0.5) + range / 2 - bounds / 2 + (type === 'integer' ? 0 : 4));
  }, 0);
}

function chooseStructure(candidates: readonly CostedStructure[], outlines: readonly Outline[]): Structure | undefined {
  const tests = outlines.map(({ example }) => example).filter(({ size }) => size <= SMALL_BYTES / 8);
  if (candidates.length < 2) return candidates[0];
  const scored = candidates.map((structure) => {
    const survey = surveyTests(structure, tests);
    const bits = survey instanceof Mismatch ? Infinity : measureData(survey);
    return { structure, score: structure.cost + bits / (10 * tests.length + 20) };
  });
  return scored.reduce((best, other) => (other.score < best.score ? other : best)).structure;
}

/** The structure with printed counts that matches the most outlines, found from some of them. */
function findMajority(outlines: readonly Outline[]): { structure: Structure; share: number } | undefined {
  const subsets = Array.from({ length: Math.min(SUBSETS, outlines.length) }, (_, first) =>
    outlines.filter((_outline, index) => index % SUBSETS === first),
  );
  return [...subsets, outlines.slice(0, 1)]
    .flatMap((subset) => findStructures(subset, false, SEARCH_BUDGET / 16))
    .map((structure) => {
      const matched = outlines.filter((outline) => matchesOutline(structure, outline));
      return { structure, share: matched.length / outlines.length };
    })
    .sort((a, b) => b.share - a.share)[0];
}

/** A structure that matches every outline, or else the one that matches most. */
function findStructure(outlines: readonly Outline[]): { structure: Structure | undefined; isWhole: boolean } {
  const printed = chooseStructure(findStructures(outlines, false, SEARCH_BUDGET), outlines);
  if (printed) return { structure: printed, isWhole: true };
  const majority = findMajority(outlines);
  const needed = majority && findCountIds(majority.structure.nodes).size > 0 ? MAJORITY : 0.9;
  const isFaulty = majority && majority.share >= needed && outlines.length > 2;
  const unprinted = isFaulty ? undefined : chooseStructure(findStructures(outlines, true, SEARCH_BUDGET), outlines);
  return { structure: unprinted ?? majority?.structure, isWhole: unprinted !== undefined || majority?.share === 1 };
}

function findSurvey(tests: readonly Example[]): Survey | Mismatch {
  const outlines = chooseSearchTests(tests).map((test) => new Outline(test));
  for (let round = 1; ; round++) {
    const { structure = { nodes: [], idCount: 0 }, isWhole } = findStructure(outlines);
    const survey = surveyTests(structure, tests);
    if (survey instanceof Survey || !isWhole || round === MAX_ROUNDS) return survey;
    let outline = outlines.find(({ example }) => example.name === survey.test);
    if (outline?.hardLines.includes(survey.filledLines)) return survey;
    if (!outline) outlines.push((outline = new Outline(tests.find(({ name }) => name === survey.test) as Example)));
    outline.hardLines.push(survey.filledLines);
  }
}

/** There must be at least one test. The result depends only on the tests' names and contents. */
export function inferFormat(examples: readonly Example[]): Inference {
  const all = listDistinctTests(examples);
  const doubtful = all.filter(isCutShort);
  const whole = all.filter((test) => !doubtful.includes(test));
  let survey = findSurvey(whole.length > 0 ? whole : all);
  let cut: Example[] = [];
  if (whole.length > 0 && doubtful.length > 0) {
    // Dots may be letters of a grid, and then those tests have the structure too.
    const { structure, values } = survey instanceof Survey ? survey : { structure: undefined, values: [] };
    const hasDots = values.some(({ type, words }) => type === 'word' && words?.countLetter(46));
    cut = doubtful.filter(
      (test) => !structure || (test.size > 2 && !hasDots) || surveyTests(structure, [test]) instanceof Mismatch,
    );
    if (cut.length < doubtful.length) survey = findSurvey(all.filter((test) => !cut.includes(test)));
  }
  if (survey instanceof Mismatch) return { format: null, test: survey.test, line: survey.line, reason: survey.reason };
  const format = printFormat(survey, 'exact');
  if (format === '' || format.length > MAX_LENGTH) {
    const reason = format === '' ? 'it is empty' : `its format would be longer than ${MAX_LENGTH} characters`;
    return { format: null, test: all[0]?.name ?? '', line: 1, reason };
  }
  const cutTests = cut.map(({ name }) => name);
  const printWider = (latitude: Latitude): string => {
    const wider = printFormat(survey, latitude);
    return wider.length > MAX_LENGTH ? format : wider;
  };
  return {
    format,
    relaxed: printWider('relaxed'),
    rounded: printWider('rounded'),
    loose: printWider('loose'),
    maxValues: survey.maxValues,
    cutTests,
  };
}
