import { setTimeout } from 'node:timers/promises';
import { haveSameBytes } from '../base/content.js';
import { displayPath } from '../base/paths.js';
import type { GeneratorFile, Test } from '../problem/tests.js';
import { type Generator, openGenerator } from '../testset/generator.js';
import { ProblemTools } from '../tools/problem-tools.js';
import type { AuditContext } from './audit-context.js';
import { type Audit, error, type Finding } from './verification.js';

/** Generates again, in a new thread and in the opposite order. */
async function generateAgain(
  context: AuditContext,
  file: GeneratorFile,
  generator: Generator,
  tests: readonly Test[],
): Promise<Finding[]> {
  // So that a program which seeds itself from the clock's seconds is detected.
  if (file.kind === 'program') await setTimeout(1000 - (Date.now() % 1000) + 20);
  const [changed] = await context.collectFromTests(tests.toReversed(), async ({ name, input }) =>
    haveSameBytes(input, await generator.generate(name.slice(file.name.length + 1))) ? [] : [name],
  );
  if (changed !== undefined)
    return [
      error(`${displayPath(file.path)} is not deterministic: test ${changed} came out differently a second time`),
    ];
  return [];
}

async function checkGenerator(
  context: AuditContext,
  fresh: ProblemTools,
  file: GeneratorFile,
): Promise<readonly Finding[]> {
  const generator = await openGenerator(fresh, file);
  const tests = context.tests.filter(({ generator: origin }) => origin === file.path);
  const inputs = tests.map(({ input }) => context.results.digestFile(input));
  return context.reuseUnlessFaulty('generators', [generator.key, inputs], () =>
    generateAgain(context, file, generator, tests),
  );
}

export async function auditDeterminism(context: AuditContext): Promise<Audit | undefined> {
  const { workspace, problem } = context.tools;
  if (problem.tests.generators.length === 0) return undefined;
  const fresh = new ProblemTools(workspace, problem);
  const findings: Finding[] = [];
  for (const file of problem.tests.generators) findings.push(...(await checkGenerator(context, fresh, file)));
  await fresh.thread.close();
  return { name: 'generators', scope: 'the same tests a second time', findings };
}
