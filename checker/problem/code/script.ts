/** Runs the lines of a Polygon package's script. */
import { copyFileSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { MOST } from '../../bounds.js';
import { saveContent } from '../../content.js';
import { JudgeError } from '../../errors.js';
import { leftIn } from '../../judge/desk.js';
import { shown } from '../../paths.js';
import { digest, digestContent } from '../../program/cache.js';
import { discard } from '../../scratch.js';
import type { ScriptedTest, StoredTest } from '../problem.js';
import type { ProblemCode } from './problem-code.js';

const PRINTED = 'printed';
const WRITTEN = 'written';

/** Gives each test its input from the cache. A line that makes several tests is run once. */
export function scriptOf(code: ProblemCode, onRun: () => void): (test: ScriptedTest) => Promise<StoredTest> {
  const { cache } = code.workspace;
  const { resources = [] } = code.problem;
  let resourceKeys: string[][] | undefined;
  const lines = new Map<string, Promise<string>>();
  return async ({ number, generator, arguments: words, file, ...test }) => {
    const tool = await code.tool(generator);
    resourceKeys ??= resources.map((path) => [basename(path), digestContent({ path, length: 0 })]);
    const key = digest(tool.key, words, resourceKeys);
    const occasion = `for test ${test.name}`;
    const line =
      lines.get(key) ??
      cache.entry('scripts', key, async (draft) => {
        const folder = join(draft, WRITTEN);
        mkdirSync(folder);
        for (const path of resources) copyFileSync(path, join(folder, basename(path)));
        const place = { folder, limits: { ...tool.launch.limits, diskBytes: MOST.testBytes } };
        const printed = await tool.output(Buffer.alloc(0), words, occasion, place);
        for (const path of resources) discard(join(folder, basename(path)));
        saveContent(printed, join(draft, PRINTED));
        cache.scratch.release(printed);
        onRun();
      });
    lines.set(key, line);
    const folder = await line;
    const stem = basename(file ?? String(number));
    const written = [stem, `0${stem}`, `00${stem}`].map((name) => leftIn(join(folder, WRITTEN), name)).find(Boolean);
    if (file !== undefined && !written)
      throw new JudgeError(`${shown(generator)}: it wrote no file ${file} (${occasion})`);
    return { ...test, input: written?.path ?? join(folder, PRINTED) };
  };
}
