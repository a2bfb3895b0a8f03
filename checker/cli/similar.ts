import type { Command } from 'commander';
import { UsageError } from '../base/errors.js';
import { installPath } from '../base/install.js';
import { loadLanguages } from '../program/config.js';
import { listOmissions, similarityLines } from '../report/similarity.js';
import { jsonLine } from '../report/text.js';
import { findSources } from '../similar/find-sources.js';
import { examples, wholeNumber, withConfigOption } from './options.js';
import { print, printToStderr, style } from './output.js';
import { reportPath, writeReport } from './report-file.js';
import type * as Bundle from './similar-bundle.js';

const DEFAULT_TOP = 20;
const MAX_TOP = 10_000;

interface Flags {
  readonly template?: readonly string[];
  readonly top?: number;
  readonly json?: boolean;
  readonly html?: string;
  readonly config?: string;
}

async function run(paths: string[], { template = [], top, json, html, config }: Flags): Promise<void> {
  const { sources, templates, skipped } = findSources(paths, template, loadLanguages(config));
  if (new Set(sources.map(({ student }) => student)).size < 2) {
    listOmissions({ sources, skipped }).forEach(printToStderr);
    throw new UsageError(
      `${paths.join(', ')}: fewer than two students have a source here. Each student is a file or a folder.`,
    );
  }
  const { compareSources, renderSimilarityPage } = (await import(installPath('dist', 'similar.cjs'))) as typeof Bundle;
  const comparison = compareSources(sources, templates);
  const { pairs } = comparison;
  const report = {
    sources,
    pairs: pairs.slice(0, top ?? DEFAULT_TOP),
    pairsCompared: pairs.length,
    skipped: [...skipped, ...comparison.skipped],
  };
  listOmissions(report).forEach(printToStderr);
  print(
    json
      ? pairs.slice(0, top).map(({ a, b, similarity }) => jsonLine({ a: a.path, b: b.path, similarity }))
      : similarityLines(report, style),
  );
  if (html !== undefined) writeReport(html, renderSimilarityPage(report, comparison.findPassages));
}

export function addSimilar(grundy: Command): void {
  const command = grundy
    .command('similar')
    .description('rank the pairs of sources in a class that may be copies')
    .argument('<path...>', "a folder with a file or a subfolder for each student, a contest's folder, or sources")
    .option(
      '--template <path>',
      'a source or a folder of them that the class was given, whose code does not count (may be repeated)',
      (path: string, earlier: string[] | undefined) => [...(earlier ?? []), path],
    )
    .option(
      '--top <n>',
      `how many pairs to show (default: ${DEFAULT_TOP}, or all with --json)`,
      wholeNumber(1, MAX_TOP),
    )
    .option('--json', 'print one JSON object a line, one for each pair')
    .option('--html <file>', 'also write a page with the matching passages side by side', reportPath);
  withConfigOption(command)
    .addHelpText('after', examples('similar class', 'similar exam --template starter.cpp --html similar.html'))
    .action(run);
}
