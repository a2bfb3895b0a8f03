/** The operations that the judge can call on a problem's TypeScript. They run in its thread. */
import { linesToText } from '../../../generators/base/lines.js';
import { Random } from '../../../generators/base/random.js';
import { findItemOffsets } from '../../../generators/format/cases.js';
import { FormatError } from '../../../generators/format/source.js';
import { type InputMatches, matchInput } from '../../../generators/notation/match-input.js';
import { readerOver, Rejection, runCheck } from '../../../generators/output/reader.js';
import { type Recipe, recipesOf } from '../../../generators/recipes/recipes.js';
import type { InteractorResult } from '../protocols/protocol.js';
import * as audits from './audits.js';
import * as board from './board.js';
import * as hardening from './hardening.js';
import { type Bundle, loadExports, loadFormat, loadFunction, parseInput } from './modules.js';
import { type Calls, type Ends, PipeDialogue } from './pipe-dialogue.js';
import * as searches from './searches.js';

export interface PlannedTest {
  readonly name: string;
  /** The mistake that an edge case is aimed at. */
  readonly catches?: string | undefined;
}

const recipesByUrl = new Map<string, ReadonlyMap<string, Recipe>>();

async function loadRecipes(generator: Bundle): Promise<ReadonlyMap<string, Recipe>> {
  const recipes = recipesByUrl.get(generator.url) ?? recipesOf((await loadExports(generator)).default);
  recipesByUrl.set(generator.url, recipes);
  return recipes;
}

/** Why the text is not a valid input, if it is not. */
export async function validateInput(format: Bundle, text: string): Promise<string | undefined> {
  try {
    (await loadFormat(format)).validate(text);
    return undefined;
  } catch (error) {
    if (error instanceof FormatError) return error.message;
    throw error;
  }
}

/** A message if the input does not have the format. */
async function matchConditions(
  format: Bundle,
  conditions: readonly string[],
  text: string,
): Promise<InputMatches | string> {
  try {
    return matchInput(await loadFormat(format), conditions, text);
  } catch (error) {
    if (error instanceof FormatError) return error.message;
    throw error;
  }
}

async function splitInput(format: Bundle, text: string): Promise<number[] | undefined> {
  return findItemOffsets(await loadFormat(format), text);
}

async function planTests(generator: Bundle): Promise<PlannedTest[]> {
  return Array.from(await loadRecipes(generator), ([name, { catches }]) => ({ name, catches }));
}

async function makeTest(generator: Bundle, format: Bundle | undefined, name: string): Promise<string> {
  const recipe = (await loadRecipes(generator)).get(name);
  if (!recipe) throw new Error('its tests change from one run to the next');
  try {
    const text = linesToText(recipe.make(new Random(name)));
    const fault = format && (await validateInput(format, text));
    if (fault !== undefined) throw new Error(`it made an input that breaks the format at ${fault}`);
    return text;
  } catch (error) {
    if (error instanceof Error) error.cause = recipe.origin;
    throw error;
  }
}

async function answer(reference: Bundle, format: Bundle | undefined, input: string): Promise<string> {
  return linesToText(await (await loadFunction(reference))(await parseInput(format, input)));
}

/** An answer is missing where the reference throws. */
async function answerAll(
  reference: Bundle,
  format: Bundle | undefined,
  inputs: readonly string[],
): Promise<(string | undefined)[]> {
  const solve = await loadFunction(reference);
  const parser = format && (await loadFormat(format));
  const answers = [];
  for (const input of inputs) {
    try {
      const lines = solve(parser ? parser.parse(input) : input);
      answers.push(linesToText(lines instanceof Promise ? await lines : lines));
    } catch {
      answers.push(undefined);
    }
  }
  return answers;
}

export interface Texts {
  readonly input: string;
  readonly output: string;
  readonly answer: string;
}

/** Why the output is wrong, if it is. */
export async function check(module: Bundle, format: Bundle | undefined, texts: Texts): Promise<string | undefined> {
  const decide = await loadFunction(module);
  const input = await parseInput(format, texts.input);
  const answer = readerOver(texts.answer, (reason) => new Error(`the reference's answer is rejected: ${reason}`));
  const output = readerOver(texts.output, (reason) => new Rejection(reason));
  return runCheck(output, () => decide(input, output, answer));
}

async function load(module: Bundle): Promise<void> {
  await loadFunction(module);
}

let dialogue: PipeDialogue | undefined;

export async function interact(
  module: Bundle,
  format: Bundle | undefined,
  text: string,
  ends: Ends,
  calls?: Calls,
): Promise<InteractorResult> {
  dialogue = new PipeDialogue(ends, calls);
  const interactor = await loadFunction(module);
  const input = await parseInput(format, text);
  return dialogue.run((submission) => interactor(input, submission, new Random(text)));
}

/** Follows `interact`, once the judge has ended the submission's input. */
export function readToEnd(): Promise<InteractorResult> {
  return (dialogue as PipeDialogue).readToEnd();
}

export const operations = {
  validateInput,
  matchConditions,
  splitInput,
  planTests,
  makeTest,
  answer,
  answerAll,
  check,
  load,
  interact,
  readToEnd,
  ...audits,
  ...searches,
  ...board,
  ...hardening,
};
export type Operations = typeof operations;
