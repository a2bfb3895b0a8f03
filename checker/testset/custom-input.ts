/** Makes a test set out of one input of the user's. */
import { type Content, contentToString, EMPTY, saveContent } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { displayPath } from '../base/paths.js';
import type { Scratch } from '../base/scratch.js';
import { readTestFile } from '../base/test-file.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { openReference } from './reference.js';
import { createTestSet, type TestSet } from './test-set.js';

export const CUSTOM_TEST_NAME = 'input';

/** The user's own input can't be read, or breaks the problem's format. */
export class InvalidInputError extends UsageError {}

/** Removes the stray spaces and the trailing blank lines that typing and pasting leave. */
function trimPastedText(text: string): string {
  const lines = text.trimEnd().split('\n');
  return lines.map((line) => `${line.trim().replaceAll(/[ \t]+/g, ' ')}\n`).join('');
}

function readInput(path: string, scratch: Scratch): Content {
  try {
    return readTestFile(path, scratch);
  } catch (error) {
    throw error instanceof UsageError ? new InvalidInputError(error.message) : error;
  }
}

/** Its line breaks must be the format's, since a correct solution may read line by line. */
async function readValidInput(tools: ProblemTools, path: string): Promise<Content> {
  const input = readInput(path, tools.workspace.cache.scratch);
  const format = await tools.format();
  if (!format) return input;
  const findFault = (text: string): Promise<string | undefined> =>
    tools.thread.call({ source: format.source, context: `on ${displayPath(path)}` }, 'validateInput', format, text);
  if ((await findFault(contentToString(input))) === undefined) return input;
  const tidied = trimPastedText(contentToString(input));
  const fault = await findFault(tidied);
  if (fault !== undefined) throw new InvalidInputError(`${displayPath(path)} breaks the input format at ${fault}`);
  return Buffer.from(tidied);
}

/** If the problem names no reference, the answer is empty. */
export async function createCustomTestSet(tools: ProblemTools, path: string): Promise<TestSet> {
  const { problem, workspace } = tools;
  const input = await readValidInput(tools, path);
  const answer = problem.reference ? await (await openReference(tools)).answer(input, CUSTOM_TEST_NAME) : EMPTY;
  const save = (content: Content): string => {
    const copy = workspace.cache.scratch.name(CUSTOM_TEST_NAME);
    saveContent(content, copy);
    return copy;
  };
  const test = { name: CUSTOM_TEST_NAME, isSample: false, input: save(input), answer: save(answer) };
  return createTestSet({ ...problem, scoring: undefined }, [test]);
}
