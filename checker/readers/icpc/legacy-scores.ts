/** The scoring rules of the legacy format: testdata.yaml and the graders. */
import { UsageError } from '../../base/errors.js';
import { displayPath } from '../../base/paths.js';
import { suggest } from '../../base/suggest.js';
import { aggregate, type Grader, type Group, type TestScoring } from '../../problem/scoring.js';
import { type DataFolder, isFolder } from './data-tree.js';
import type { Metadata } from './metadata.js';

const SCORE_MODES = ['sum', 'avg', 'min', 'max'] as const;
const VERDICT_MODES = ['worst_error', 'first_error', 'no_errors', 'always_accept'];
const FLAGS = [...SCORE_MODES, ...VERDICT_MODES, 'ignore_sample', 'accept_if_any_accepted'];

/** `program` is the package's custom grader. */
export function readGrader({ name, path, config }: DataFolder, program?: string): Grader {
  const flags = config.grader_flags ?? [];
  const breaks = config.on_reject !== 'continue';
  if (config.grading === 'custom' && program !== undefined)
    return { breaks, accepts: 'all', ignoresSample: false, custom: { path: program, arguments: flags } };
  const unknown = flags.find((flag) => !FLAGS.includes(flag));
  if (unknown !== undefined)
    throw new UsageError(`${displayPath(path)}: unknown grader flag "${unknown}". ${suggest(unknown, FLAGS)}`);
  const mode = flags.findLast((flag) => VERDICT_MODES.includes(flag));
  return {
    breaks,
    givesFirstError: mode === 'first_error',
    accepts: mode === 'always_accept' ? 'always' : flags.includes('accept_if_any_accepted') ? 'any' : 'all',
    ignoresSample: name === '' && flags.includes('ignore_sample'),
  };
}

function readRangeMax({ path, config }: DataFolder): number {
  const [, top = 'inf'] = config.range ?? [];
  const value = Number(top.replace(/inf(?:inity)?$/i, 'Infinity'));
  if (Number.isNaN(value) || (config.range && config.range.length !== 2))
    throw new UsageError(`${displayPath(path)}: its range must be two numbers, such as "0 100"`);
  return value;
}

/** The tree of groups from `folder` down. */
export function readLegacyScoring(folder: DataFolder, metadata: Metadata, graderProgram: string | undefined): Group {
  const { accept_score = 1, reject_score = 0, grader_flags } = folder.config;
  const mustReportScore = metadata.traits.has('score');
  const checkerScore = mustReportScore || !metadata.isLegacy ? 'free' : 'forbidden';
  const testScoring: TestScoring = {
    accepted: mustReportScore ? null : accept_score,
    rejected: reject_score,
    checkerScore,
  };
  const members = folder.members
    .flatMap((member): (Group | string)[] => {
      if (isFolder(member)) return [readLegacyScoring(member, metadata, graderProgram)];
      return member.files.has('in') ? [member.name] : [];
    })
    .filter((member) => typeof member === 'string' || member.members.length > 0);
  const grader = readGrader(folder, graderProgram);
  const aggregation =
    (grader_flags ?? []).flatMap((flag) => SCORE_MODES.filter((mode) => mode === flag)).at(-1) ?? 'sum';
  const bestOfTest = checkerScore === 'free' && metadata.hasValidator ? Infinity : Math.max(accept_score, reject_score);
  const bests = members
    .slice(grader.ignoresSample ? -1 : 0)
    .map((member) => (typeof member === 'string' ? bestOfTest : (member.maxScore ?? Infinity)));
  const max = Math.min(readRangeMax(folder), grader.custom ? Infinity : aggregate(aggregation, bests));
  return { name: folder.name, members, aggregation, maxScore: max === Infinity ? null : max, grader, testScoring };
}
