/** Makes a test of one input of the user's. */
import { KIB } from '../bounds.js';
import { type Content, previewOf, saveContent, textOf } from '../content.js';
import { UsageError } from '../errors.js';
import { shown } from '../paths.js';
import type { ProblemCode } from '../problem/code/problem-code.js';
import { referenceOf } from '../problem/code/reference.js';
import type { Test } from '../problem/problem.js';
import { readTestFile } from '../problem/test-file.js';
import { type Examiner, examinerOf } from './examiner.js';
import { OWN_TEST } from './result.js';

const SHOWN_BYTES = 64 * KIB;

/** Without the stray spaces and the last blank lines that typing and pasting leave. */
function tidied(text: string): string {
  const lines = text.trimEnd().split('\n');
  return lines.map((line) => `${line.trim().replaceAll(/[ \t]+/g, ' ')}\n`).join('');
}

/** Line breaks must be the format's, since a right solution may read line by line. */
async function validInput(code: ProblemCode, path: string): Promise<Content> {
  const input = readTestFile(path, code.workspace.cache.scratch);
  const format = await code.format();
  if (!format) return input;
  const faultIn = (text: string): Promise<string | undefined> =>
    code.thread.call({ source: format.source, occasion: `on ${shown(path)}` }, 'faultInInput', format, text);
  if ((await faultIn(textOf(input))) === undefined) return input;
  const tidy = tidied(textOf(input));
  const fault = await faultIn(tidy);
  if (fault !== undefined) throw new UsageError(`${shown(path)} breaks the input format at ${fault}`);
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
        : previewOf(attempt.run.output, SHOWN_BYTES);
      const expected = hasAnswer && { expected: previewOf(answer, SHOWN_BYTES) };
      return { ...attempt, texts: { input: previewOf(input), ...expected, got } };
    },
  };
}

/** With no reference to answer it, any output passes. Throws a `UsageError` if it breaks the format. */
export async function ownInput(code: ProblemCode, path: string): Promise<[Test[], Examiner]> {
  const { reference, check } = code.problem;
  const input = await validInput(code, path);
  const answer = reference === undefined ? Buffer.alloc(0) : await (await referenceOf(code)).answer(input, OWN_TEST);
  const saved = (content: Content): string => {
    const copy = code.workspace.cache.scratch.name(OWN_TEST);
    saveContent(content, copy);
    return copy;
  };
  const examiner = await examinerOf(code, reference === undefined ? () => Promise.resolve(undefined) : undefined);
  return [
    [{ name: OWN_TEST, isSample: false, input: saved(input), answer: saved(answer) }],
    showing(examiner, reference !== undefined && check.kind !== 'interactor'),
  ];
}
