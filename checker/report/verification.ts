/** Formats the report of `verify`: its audits, and a matrix of verdicts by submission and test. */
import type { Result } from '../judge/result.js';
import type { TestResult, Verdict } from '../run/result.js';
import type { Audit, Measurement, SubmissionAudit, TimeLimitReport, Verification } from '../verify/verification.js';
import { scoreOf } from './score.js';
import { paintVerdict, type Style, VERDICT_WORDS } from './style.js';
import { excerpt, indent, oneLine, pluralize, table } from './text.js';

const MARKS: Readonly<Record<Verdict, string>> = {
  AC: '.',
  WA: 'W',
  TLE: 'T',
  MLE: 'M',
  OLE: 'O',
  RTE: 'R',
  CE: 'C',
  JE: 'J',
};
const FINDING_LINES = 12;
const MIN_COLUMNS = 20;

function timeLines({ seconds, slowestAccepted, fastestTooSlow }: TimeLimitReport): string[] {
  const row = (label: string, time: Measurement | null): string[][] => {
    if (!time) return [];
    const { submission, group, cpuMs, limitSeconds, stopped } = time;
    const ownLimit = limitSeconds === seconds ? '' : ` of ${limitSeconds} s`;
    const place = group === undefined ? '' : ` on ${oneLine(group)}`;
    return [[label, `${oneLine(submission)}, ${stopped ? 'over ' : ''}${cpuMs} ms${ownLimit}${place}`]];
  };
  return table([...row('slowest accepted:', slowestAccepted), ...row('fastest too slow:', fastestTooSlow)]);
}

function cacheLines(audits: readonly Audit[], { paint, width }: Style): string[] {
  const reused = audits.flatMap(({ name, results: { cached, total } = { cached: 0, total: 0 } }) => {
    if (cached === 0) return [];
    return cached === total ? name : `${name} (${cached} of ${total})`;
  });
  if (reused.length === 0) return [];
  const lines = ['Cached results:'];
  for (const item of reused.map((one, index) => one + (index < reused.length - 1 ? ',' : '.'))) {
    const joined = `${lines.at(-1) ?? ''} ${item}`;
    if (joined.length <= width - 2) lines[lines.length - 1] = joined;
    else lines.push(item);
  }
  return ['', ...[...lines, 'With --force, everything runs again.'].map((line) => paint.dim(line))];
}

function auditLines({ name, scope, findings }: Audit, details: readonly string[], { paint, width }: Style): string[] {
  const has = (severity: string): boolean => findings.some((finding) => finding.severity === severity);
  const status = has('error') ? paint.red('FAIL') : has('warning') ? paint.yellow('warn') : paint.green('ok  ');
  return [
    `${status}  ${name.padEnd(12)}${paint.dim(scope)}`,
    ...indent(details, '      '),
    ...findings.flatMap(({ severity, message }) =>
      indent(excerpt(`${severity}: ${message}`, FINDING_LINES, 4 * width), '      '),
    ),
  ];
}

/** One character for every `perMark` tests, showing the first failure among them. */
function formatMarks(tests: readonly TestResult[], perMark: number, style: Style): string {
  return Array.from({ length: Math.ceil(tests.length / perMark) }, (_, column) => {
    const failed = tests.slice(column * perMark, (column + 1) * perMark).find(({ verdict }) => verdict !== 'AC');
    return failed ? paintVerdict(failed.verdict, style, MARKS[failed.verdict]) : MARKS.AC;
  }).join('');
}

/** Counts the tests by the first part of their names: "2 sample, 48 edge". */
function describeGroups({ tests }: Result): string {
  const counts = new Map<string, number>();
  for (const { name } of tests) {
    const group = name.includes('/') ? name.slice(0, name.indexOf('/')) : 'other';
    counts.set(group, (counts.get(group) ?? 0) + 1);
  }
  return Array.from(counts, ([group, count]) => `${count} ${oneLine(group)}`).join(', ');
}

function matrixLines(submissions: readonly SubmissionAudit[], style: Style): string[] {
  const results = submissions.flatMap(({ result }) => result ?? []);
  const mostTested = results.toSorted((a, b) => b.tests.length - a.tests.length)[0];
  if (!mostTested || mostTested.tests.length === 0) return [];
  const room =
    style.width -
    (mostTested.maxScore === undefined ? 20 : 34) -
    Math.max(...submissions.map(({ name }) => name.length));
  const perMark = Math.ceil(mostTested.tests.length / Math.max(room, MIN_COLUMNS));
  const rows = submissions.map(({ name, result, surprise }) => {
    if (!result) return [oneLine(name), 'skipped'];
    const slowest = result.tests.reduce((max, { cpuMs }) => Math.max(max, cpuMs), 0);
    const verdict = paintVerdict(result.verdict, style) + (surprise === undefined ? '' : '!');
    return [
      oneLine(name),
      [verdict, ...scoreOf(result)].join(' '),
      `${slowest} ms`,
      formatMarks(result.tests, perMark, style),
    ];
  });
  const seen = new Set(results.flatMap(({ tests }) => tests.map(({ verdict }) => verdict)));
  const legend = Array.from(seen, (verdict) => `${MARKS[verdict]} ${VERDICT_WORDS[verdict]}`).join('   ');
  const scale = `A mark for each ${perMark === 1 ? 'test' : pluralize(perMark, 'test')}, in order: ${describeGroups(mostTested)}.`;
  return ['', ...table(rows, [2]), style.paint.dim(scale), style.paint.dim(legend)];
}

export function verificationLines(verification: Verification, style: Style): string[] {
  const { problem, ok, audits, submissions, timeLimit } = verification;
  const listDetails = ({ name }: Audit): string[] => (name === 'time-limit' && timeLimit ? timeLines(timeLimit) : []);
  const { bold, green, red } = style.paint;
  const warnings = audits.flatMap(({ findings }) => findings).filter(({ severity }) => severity === 'warning').length;
  return [
    `${bold(oneLine(problem))}: ${ok ? green('sound') : red('not sound')}${warnings > 0 ? `, with ${pluralize(warnings, 'warning')}` : ''}`,
    ...indent([
      ...audits.flatMap((audit) => auditLines(audit, listDetails(audit), style)),
      ...matrixLines(submissions, style),
      ...cacheLines(audits, style),
    ]),
  ];
}
