/** Makes a test of one input of the user's. */
import { KIB } from '../base/limits.js';
import { type Content, readPreview, saveContent, contentToString } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { displayPath } from '../base/paths.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { referenceOf } from './reference.js';
import type { Test } from '../problem/problem.js';
import { readTestFile } from '../base/test-file.js';
import { type Examiner, examinerOf } from '../run/execute.js';
import { CUSTOM_TEST_NAME } from '../judge/result.js';

const SHOWN_BYTES = 64 * KIB;

/** Without the stray spaces and the last blank lines that typing and pasting leave. */
function tidied(text: string): string {
  const lines = text.trimEnd().split('\n');
  return lines.map((line) => `${line.trim().replaceAll(/[ \t]+/g, ' ')}\n`).join('');
}

/** Line breaks must be the format's, since a right solution may read line by line. */
async function validInput(code: ProblemTools, path: string): Promise<Content> {
  const input = readTestFile(path, code.workspace.cache.scratch);
  const format = await code.format();
  if (!format) return input;
  const faultIn = (text: string): Promise<string | undefined> =>
    code.thread.call({ source: format.source, occasion: `on ${displayPath(path)}` }, 'faultInInput', format, text);
  if ((await faultIn(contentToString(input))) === undefined) return input;
  const tidy = tidied(contentToString(input));
  const fault = await faultIn(tidy);
  if (fault !== undefined) throw new UsageError(`${displayPath(path)} breaks the input format at ${fault}`);
  return Buffer.from(tidy);
}

/** Shows what was printed whatever the verdict. For an interactive problem that is the dialogue. */
function showing(examiner: Examiner, hasAnswer: boolean): Examiner {
  return {
    isInteractive: examiner.isInteractive,
    async attempt(turn) {
      const attempt = await examiner.attempt(turn);
      const { input, answer } = turn.test();
      const got = examiner.isInteractive
        ? (attempt.dialogue ?? (await examiner.overhear?.(turn))?.dialogue ?? '')
        : readPreview(attempt.run.output, SHOWN_BYTES);
      const expected = hasAnswer && { expected: readPreview(answer, SHOWN_BYTES) };
      return { ...attempt, texts: { input: readPreview(input), ...expected, got } };
    },
  };
}

/** With no reference to answer it, any output passes. Throws a `UsageError` if it breaks the format. */
export async function ownInput(code: ProblemTools, path: string): Promise<[Test[], Examiner]> {
  const { reference, check } = code.problem;
  const input = await validInput(code, path);
  const answer =
    reference === undefined ? Buffer.alloc(0) : await (await referenceOf(code)).answer(input, CUSTOM_TEST_NAME);
  const saved = (content: Content): string => {
    const copy = code.workspace.cache.scratch.name(CUSTOM_TEST_NAME);
    saveContent(content, copy);
    return copy;
  };
  const examiner = await examinerOf(code, reference === undefined ? () => Promise.resolve(undefined) : undefined);
  return [
    [{ name: CUSTOM_TEST_NAME, isSample: false, input: saved(input), answer: saved(answer) }],
    showing(examiner, reference !== undefined && check.kind !== 'interactor'),
  ];
}
