/** Runs the lines of a Polygon package's script. */
import { copyFileSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { MAX } from '../base/limits.js';
import { saveContent } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { leftIn } from '../run/check/check-directory.js';
import { displayPath } from '../base/paths.js';
import { digest, digestContent } from '../cache/cache.js';
import { discard } from '../base/scratch.js';
import type { ScriptedTest, StoredTest } from '../problem/problem.js';
import type { ProblemTools } from '../tools/problem-tools.js';

const PRINTED = 'printed';
const WRITTEN = 'written';

/** Gives each test its input from the cache. A line that makes several tests is run once. */
export function scriptOf(code: ProblemTools, onRun: () => void): (test: ScriptedTest) => Promise<StoredTest> {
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
        const place = { folder, limits: { ...tool.launch.limits, diskBytes: MAX.testBytes } };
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
      throw new JudgeError(`${displayPath(generator)}: it wrote no file ${file} (${occasion})`);
    return { ...test, input: written?.path ?? join(folder, PRINTED) };
  };
}
