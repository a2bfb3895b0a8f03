import type { Result, TestResult, Verdict } from '../judge/result.js';
import type { Audit, SubmissionAudit, Verification } from '../verify/verification.js';
import { scoreOf } from './score.js';
import { painted, type Style, VERDICT_WORDS } from './style.js';
import { pluralize, excerpt, indented, oneLine, table } from './text.js';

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
const LEAST_COLUMNS = 20;

function auditLines({ name, scope, findings }: Audit, { paint, width }: Style): string[] {
  const has = (severity: string): boolean => findings.some((finding) => finding.severity === severity);
  const status = has('error') ? paint.red('FAIL') : has('warning') ? paint.yellow('warn') : paint.green('ok  ');
  return [
    `${status}  ${name.padEnd(12)}${paint.dim(scope)}`,
    ...findings.flatMap(({ severity, message }) =>
      indented(excerpt(`${severity}: ${message}`, FINDING_LINES, 4 * width), '      '),
    ),
  ];
}

/** A mark for each `perMark` tests: that of the first failure among them. */
function marks(tests: readonly TestResult[], perMark: number, style: Style): string {
  return Array.from({ length: Math.ceil(tests.length / perMark) }, (_, column) => {
    const failed = tests.slice(column * perMark, (column + 1) * perMark).find(({ verdict }) => verdict !== 'AC');
    return failed ? painted(failed.verdict, style, MARKS[failed.verdict]) : MARKS.AC;
  }).join('');
}

/** The runs of tests that share the first part of their names: "2 sample, 48 edge". */
function groupsOf({ tests }: Result): string {
  const counts = new Map<string, number>();
  for (const { name } of tests) {
    const group = name.includes('/') ? name.slice(0, name.indexOf('/')) : 'other';
    counts.set(group, (counts.get(group) ?? 0) + 1);
  }
  return Array.from(counts, ([group, count]) => `${count} ${oneLine(group)}`).join(', ');
}

function matrixLines(submissions: readonly SubmissionAudit[], style: Style): string[] {
  const results = submissions.flatMap(({ result }) => result ?? []);
  const fullest = results.toSorted((a, b) => b.tests.length - a.tests.length)[0];
  if (!fullest || fullest.tests.length === 0) return [];
  const room =
    style.width - (fullest.maxScore === undefined ? 20 : 34) - Math.max(...submissions.map(({ name }) => name.length));
  const perMark = Math.ceil(fullest.tests.length / Math.max(room, LEAST_COLUMNS));
  const rows = submissions.map(({ name, result, surprise }) => {
    if (!result) return [oneLine(name), 'skipped'];
    const slowest = result.tests.reduce((most, { cpuMs }) => Math.max(most, cpuMs), 0);
    const verdict = painted(result.verdict, style) + (surprise === undefined ? '' : '!');
    return [
      oneLine(name),
      [verdict, ...scoreOf(result)].join(' '),
      `${slowest} ms`,
      marks(result.tests, perMark, style),
    ];
  });
  const seen = new Set(results.flatMap(({ tests }) => tests.map(({ verdict }) => verdict)));
  const legend = Array.from(seen, (verdict) => `${MARKS[verdict]} ${VERDICT_WORDS[verdict]}`).join('   ');
  const scale = `A mark for each ${perMark === 1 ? 'test' : pluralize(perMark, 'test')}, in order: ${groupsOf(fullest)}.`;
  return ['', ...table(rows, [2]), style.paint.dim(scale), style.paint.dim(legend)];
}

export function verificationLines({ problem, ok, audits, submissions }: Verification, style: Style): string[] {
  const { bold, green, red } = style.paint;
  const warnings = audits.flatMap(({ findings }) => findings).filter(({ severity }) => severity === 'warning').length;
  return [
    `${bold(oneLine(problem))}: ${ok ? green('sound') : red('not sound')}${warnings > 0 ? `, with ${pluralize(warnings, 'warning')}` : ''}`,
    ...indented([...audits.flatMap((audit) => auditLines(audit, style)), ...matrixLines(submissions, style)]),
  ];
}
