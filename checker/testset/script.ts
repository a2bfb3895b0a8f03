/** Runs the generators that a package lists for its tests, as in Polygon's script. */
import { basename, join } from 'node:path';
import { saveContent } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { displayPath } from '../base/paths.js';
import { discard } from '../base/scratch.js';
import { digest, digestContent } from '../cache/cache.js';
import type { ScriptedTest, StoredTest } from '../problem/tests.js';
import { findWrittenFile, listLooseFiles, prepareWorkingDirectory } from '../program/working-directory.js';
import type { ProblemTools } from '../tools/problem-tools.js';

const PRINTED = 'printed';
const WRITTEN = 'written';

/** Makes the function that gives a test its input, from the cache. A line that makes several tests is run once. */
export function createScriptRunner(
  tools: ProblemTools,
  onRun: () => void,
): (test: ScriptedTest) => Promise<StoredTest> {
  const { cache } = tools.workspace;
  const resources = listLooseFiles(tools.problem.tests.resources ?? []);
  let resourceKeys: string[][] | undefined;
  const lines = new Map<string, Promise<string>>();
  return async ({ number, generator, arguments: args, file, ...test }) => {
    const tool = await tools.program(generator);
    resourceKeys ??= Array.from(resources, ([name, content]) => [name, digestContent(content)]);
    const key = digest(tool.key, args, resourceKeys);
    const context = `for test ${test.name}`;
    const line =
      lines.get(key) ??
      cache.entry('scripts', key, async (draft) => {
        const directory = prepareWorkingDirectory(join(draft, WRITTEN), resources);
        const printed = await tool.run({ args, directory, context });
        for (const name of resources.keys()) discard(join(directory.path, name));
        saveContent(printed, join(draft, PRINTED));
        cache.scratch.release(printed);
        onRun();
      });
    lines.set(key, line);
    const folder = await line;
    const stem = basename(file ?? String(number));
    const names = [stem, `0${stem}`, `00${stem}`];
    const written = names.map((name) => findWrittenFile(join(folder, WRITTEN), name)).find(Boolean);
    if (file !== undefined && !written)
      throw new JudgeError(`${displayPath(generator)}: it wrote no file ${file} (${context})`);
    return { ...test, input: written?.path ?? join(folder, PRINTED) };
  };
}
