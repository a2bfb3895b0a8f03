import type { Dispute, Gap, Hardening, NewTest } from '../harden/result.js';
import type { Change } from '../mutate/mutation.js';
import { formatLabelled } from './labelled.js';
import { previewBothEnds } from './result.js';
import { paintVerdict, type Style } from './style.js';
import { clip, indent, oneLine, pluralize, table } from './text.js';

const GUESSED_WARNING = 'A guessed test goes beyond that format, so keep it only if the statement allows it.';
const MAX_GOALS_SHOWN = 2;
/** How much of a long line is shown before the place where it changes. */
const LEAD = 24;

/** Both versions on one line each, cut so that the change is in view. */
function changeLines({ before, after }: Change, { paint, width }: Style): string[] {
  const [old = '', changed = ''] = [before, after].map((text) => oneLine(text.trim().replaceAll(/\s+/g, ' ')));
  let common = 0;
  while (common < old.length && old[common] === changed[common]) common++;
  const room = width - 6;
  const from = Math.max(old.length, changed.length) > room && common > room / 2 ? common - LEAD : 0;
  const cut = (text: string): string => clip(from > 0 ? `...${text.slice(from)}` : text, room);
  return [paint.red(`- ${cut(old)}`), paint.green(`+ ${cut(changed)}`)];
}

function gapLines({ source, mistake, changes = [], verdict, message, got }: Gap, style: Style): string[] {
  const [first] = changes;
  const isShort = verdict === 'WA' && /^[^\n]{1,24}$/.test(got.trim());
  const effect = oneLine(isShort ? `prints ${got.trim()}` : (message.split('\n')[0] ?? ''));
  const place = oneLine(first ? `${source}:${first.line}` : source);
  const rest = clip(
    `${mistake === undefined ? '' : `${mistake}; `}${effect}`,
    Math.max(20, style.width - place.length - 10),
  );
  return [
    `${paintVerdict(verdict, style, verdict.padEnd(3))} ${style.paint.bold(place)}: ${rest}`,
    ...indent(changes.flatMap((change) => changeLines(change, style))),
  ];
}

/** The gaps that one input exposes are shown together. */
function exposureLines(gaps: readonly Gap[], style: Style): string[] {
  const byInput = new Map<string, Gap[]>();
  for (const gap of gaps) byInput.set(gap.input, [...(byInput.get(gap.input) ?? []), gap]);
  return [...byInput].flatMap(([input, own]) => [
    '',
    ...own.flatMap((gap) => gapLines(gap, style)),
    ...previewBothEnds('input', input, style),
    ...(own[0]?.expected ? previewBothEnds('expected', own[0].expected, style) : []),
  ]);
}

function disputeLines({ solution, input, message }: Dispute, style: Style): string[] {
  return [
    '',
    `${style.paint.bold(oneLine(solution))} should be right, but it fails a valid input, which was not made a test.`,
    ...previewBothEnds('input', input, style),
    ...formatLabelled('why', [clip(oneLine(message), 2 * style.width)], style),
  ];
}

function describeTest({ name, input, catches, reaches, beyond }: NewTest): string[] {
  const goals = reaches.slice(0, MAX_GOALS_SHOWN).join('; ');
  const purpose = catches.length > 0 ? `catches ${pluralize(catches.length, 'gap')}` : `has ${goals}`;
  const guess = [beyond, goals && `for ${goals}`].filter(Boolean).join('; ');
  return [name, pluralize(Buffer.byteLength(input), 'byte'), oneLine(beyond === undefined ? purpose : guess)];
}

function shareLines({ suspects, caughtBefore, caughtAfter, gaps, undecided }: Hardening): string[] {
  const decided = caughtBefore + gaps.length;
  const share = (count: number): string =>
    `${count} of ${decided} ${suspects}${decided > 0 ? ` (${Math.floor((1000 * count) / decided) / 10}%)` : ''}`;
  const reason = suspects === 'mutants' ? 'may be equivalent to the solution' : 'may be right';
  const unfinished = undecided.filter(({ isUnfinished }) => isUnfinished).length;
  const alike = undecided.length - unfinished;
  return table([
    ['caught before', share(caughtBefore)],
    ['caught after', share(caughtAfter)],
    ...(alike > 0 ? [['undecided', `${alike} more, which ${reason}`]] : []),
    ...(unfinished > 0 ? [['undecided', `${unfinished} more, for lack of time. Raise --seconds.`]] : []),
  ]);
}

export function hardeningLines(result: Hardening, style: Style): string[] {
  const { problem, gaps, tests, disputes, presentTests, runs, seconds, seed, format } = result;
  const { paint } = style;
  const noun = result.suspects === 'mutants' ? 'gap' : 'wrong submission';
  const found = gaps.length > 0 ? paint.red(pluralize(gaps.length, noun)) : paint.green(`no ${noun}`);
  const testRows = table(tests.map(describeTest), [1]).map((line) => clip(line, style.width - 4));
  const effort = `${pluralize(runs, 'new input')} in ${seconds.toFixed(1)} s, from seed ${seed}`;
  const isInferred = [...gaps, ...tests].some(({ validity }) => validity === 'inferred');
  return [
    `${paint.bold(oneLine(problem))}: ${found} found with ${effort}`,
    ...indent([
      ...exposureLines(gaps, style),
      ...disputes.flatMap((dispute) => disputeLines(dispute, style)),
      ...(tests.length > 0
        ? ['', `${pluralize(tests.length, 'new test')} for the ${presentTests} present:`, ...indent(testRows)]
        : []),
      '',
      ...shareLines(result),
      ...(isInferred && format !== undefined
        ? [
            '',
            'No validator has approved these inputs. They are valid if this format, inferred from the tests, is right:',
            `  ${oneLine(format)}`,
            ...(tests.some(({ beyond }) => beyond !== undefined) ? [GUESSED_WARNING] : []),
          ]
        : []),
    ]),
  ];
}
