import { UsageError } from '../errors.js';
import { Judging } from '../judge/judging.js';
import type { JudgeEvent } from '../judge/result.js';
import { buildSubmission } from '../judge/submission.js';
import { extensionOf } from '../paths.js';
import { entriesOf, naturalKey, sortedBy, subfolder } from '../problem/listing.js';
import { HEADER_EXTENSIONS } from '../program/imports.js';
import { identify, type SourceFile } from '../program/source-file.js';
import { NotInstalledError, toolchainOf } from '../program/toolchain.js';
import { suggest } from '../suggest.js';
import { type Expectation, EXPECTATIONS, surpriseIn } from './expectation.js';
import type { Subject } from './subject.js';
import { type Audit, error, type Finding, type SubmissionAudit, warning } from './verification.js';

/** An accepted solution that needs more of the time limit than this may fail on a slower machine. */
const SAFE_SHARE = 0.5;

interface Entry {
  readonly name: string;
  readonly path: string;
  readonly expectation: Expectation;
}

function listSubmissions(folder: string, findings: Finding[]): Entry[] {
  const known = [...EXPECTATIONS.keys()];
  const groups = entriesOf(subfolder(folder, 'submissions')).filter(({ isFolder }) => isFolder);
  return groups
    .toSorted((a, b) => known.indexOf(a.name.toLowerCase()) - known.indexOf(b.name.toLowerCase()))
    .flatMap((group) => {
      const expectation = EXPECTATIONS.get(group.name.toLowerCase());
      if (!expectation) {
        findings.push(error(`submissions/${group.name} names no verdict. ${suggest(group.name, known)}`));
        return [];
      }
      const files = entriesOf(group.path).filter(({ name }) => !HEADER_EXTENSIONS.includes(extensionOf(name)));
      return sortedBy(files, ({ name }) => naturalKey(name)).map(({ name, path }) => ({
        name: `${group.name}/${name}`,
        path,
        expectation,
      }));
    });
}

/** The submission's file, built; or why it is skipped. A fault in its source is left for judging to report. */
async function built(
  { code }: Subject,
  { path }: Entry,
  emit: (event: JudgeEvent) => void,
): Promise<SourceFile | string> {
  try {
    const file = identify(path, code.workspace.languages);
    await toolchainOf(file.language);
    await buildSubmission(code, file, { onCompile: () => emit({ type: 'compiling', submission: path }) }).catch(
      () => undefined,
    );
    return file;
  } catch (fault) {
    if (fault instanceof UsageError || fault instanceof NotInstalledError) return fault.message;
    throw fault;
  }
}

function findingsOf({ name, skipped, surprise, result }: SubmissionAudit, timeSeconds: number): Finding[] {
  if (skipped !== undefined) return [warning(`${name} was skipped: ${skipped}`)];
  if (surprise !== undefined) return [error(`${name} ${surprise}`)];
  const slowest = result?.verdict === 'AC' ? result.tests.reduce((a, b) => (b.cpuMs > a.cpuMs ? b : a)) : undefined;
  if (!slowest || slowest.cpuMs <= SAFE_SHARE * 1000 * timeSeconds) return [];
  return [warning(`${name} is near the time limit: ${slowest.cpuMs} ms of ${timeSeconds} s on test ${slowest.name}`)];
}

/** Runs every submission on every test. All are built first, so that no compiler competes with a timed run. */
export async function auditSubmissions(
  subject: Subject,
  emit: (event: JudgeEvent) => void,
): Promise<[Audit, SubmissionAudit[]]> {
  const { folder, limits } = subject.code.problem;
  const findings: Finding[] = [];
  const entries = await subject.each(listSubmissions(folder, findings), async (entry) => [
    { ...entry, file: await built(subject, entry, emit) },
  ]);
  const judging = new Judging(subject.code, { all: true }, emit);
  const audits: SubmissionAudit[] = [];
  for (const { name, expectation, file } of entries) {
    const result = typeof file === 'string' ? undefined : await judging.judge(file, []);
    audits.push(
      result ? { name, result, surprise: surpriseIn(result, expectation) } : { name, skipped: file as string },
    );
  }
  findings.push(...audits.flatMap((audit) => findingsOf(audit, limits.timeSeconds)));
  if (!audits.some(({ result }) => result?.verdict === 'AC')) findings.push(warning('no submission is accepted'));
  return [
    { name: 'submissions', scope: `${audits.length} on every test, against their folders' verdicts`, findings },
    audits,
  ];
}
