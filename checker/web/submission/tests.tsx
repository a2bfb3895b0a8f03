import type { VNode } from 'preact';
import { isPartial, isWorthMarking, MAY_BE_ALLOWED, PASSES_ALONE } from '../../run/check/difference.js';
import type { CutTexts } from '../../run/result.js';
import type { Run, Submission, TestView } from '../../server/api/index.js';
import { buildApiUrl } from '../data/request.js';
import { type Cut, TextBlock } from '../components/text-block.js';
import { capitalise, formatMemory, formatMilliseconds, formatPointsOutOf } from '../components/format.js';
import { Table } from '../components/table.js';
import { t, translate } from '../i18n/translate.js';
import { CaseBlock, ExcerptBlock } from './difference.js';
import { getVerdictTone, VerdictBadge, formatVerdict } from './verdict.js';

type AnyTest = Run['tests'][number];

export function formatUsage({ cpuMs, memoryKb }: Pick<Submission, 'cpuMs' | 'memoryKb'>): string {
  return cpuMs === null ? '' : `${formatMilliseconds(cpuMs)} · ${formatMemory(memoryKb)}`;
}

/** One square for each test, coloured when its verdict arrives. */
export function TestSquares({ tests, total }: { tests: readonly TestView[]; total: number }): VNode {
  const passed = tests.filter(({ verdict }) => verdict === 'AC').length;
  return (
    <div class="squares" role="img" aria-label={t('{passed} of {total} tests passed', { passed, total })}>
      {Array.from({ length: total }, (_, at) => {
        const test = tests[at];
        return test ? (
          <span class={getVerdictTone(test)} title={`${test.name}: ${formatVerdict(test)}, ${formatUsage(test)}`} />
        ) : (
          <span class="plain" />
        );
      })}
    </div>
  );
}

interface TestProps {
  readonly test: Partial<AnyTest>;
  /** Set for one of this problem's tests, whose files can be downloaded. */
  readonly problem?: string;
}

function findCut(
  { test: { name, cut }, problem }: TestProps,
  text: keyof CutTexts,
  part?: 'input' | 'answer',
): Cut | undefined {
  const bytes = cut?.[text];
  if (bytes === undefined) return undefined;
  if (!problem || !name || !part) return { bytes };
  return {
    bytes,
    download: buildApiUrl('GET /api/v1/problems/:problem/test-file', {
      params: { problem },
      query: { test: name, part },
    }),
  };
}

/** The place of a wrong answer comes first, and the texts from their start on request. */
function TestTexts(props: TestProps): VNode {
  const { test } = props;
  const difference = test.difference && isWorthMarking(test.difference) ? test.difference : undefined;
  const input = (
    <TextBlock label={t('Input')} text={test.input} cut={findCut(props, 'input', 'input')} spellsInvisible />
  );
  const outputs = (
    <>
      <TextBlock
        label={t('Expected')}
        text={test.expected}
        cut={findCut(props, 'expected', 'answer')}
        spellsInvisible
      />
      <TextBlock label={t('Your output')} text={test.got} cut={findCut(props, 'got')} spellsInvisible />
    </>
  );
  const isCut = difference && (isPartial(difference.expected) || isPartial(difference.got));
  return (
    <>
      <div class={difference ? 'blocks pair' : 'blocks fitted'}>
        {test.case ? <CaseBlock of={test.case} cut={findCut(props, 'case')} /> : input}
        {difference ? (
          <>
            <ExcerptBlock
              label={t('Expected')}
              tone="good"
              of={difference.expected}
              text={test.cut?.expected ? undefined : test.expected}
            />
            <ExcerptBlock
              label={t('Your output')}
              tone="bad"
              of={difference.got}
              text={test.cut?.got ? undefined : test.got}
            />
          </>
        ) : (
          outputs
        )}
      </div>
      {test.case?.passesAlone && <p class="muted">{translate(PASSES_ALONE)}</p>}
      {difference?.mayBeAllowed && <p class="muted">{translate(MAY_BE_ALLOWED)}</p>}
      {(test.case ?? isCut) && (
        <details>
          <summary>{t('From the start')}</summary>
          <div class="blocks fitted">
            {test.case && input}
            {isCut && outputs}
          </div>
        </details>
      )}
    </>
  );
}

/** The message, input, outputs and standard error of one test. */
export function TestDetails(props: TestProps): VNode {
  const { test } = props;
  return (
    <>
      {test.message && test.verdict !== 'JE' && <p class="as-typed">{capitalise(test.message)}</p>}
      {test.catches && <p class="muted">{t('This test is aimed at: {mistake}.', { mistake: test.catches })}</p>}
      {(test.input ?? test.got) !== undefined && <TestTexts {...props} />}
      <TextBlock label={t('Dialogue')} text={test.dialogue} />
      <TextBlock label={t('Standard error')} text={test.stderr} cut={findCut(props, 'stderr')} />
    </>
  );
}

export function TestTables({ submission: { groups, tests } }: { submission: Submission }): VNode {
  return (
    <>
      <Table
        label={t('Subtasks')}
        rows={groups}
        getKey={({ name }) => name}
        columns={[
          { title: t('Subtask'), class: 'main', cell: ({ name }) => name },
          { title: t('Verdict'), cell: ({ verdict }) => <VerdictBadge of={{ verdict }} /> },
          { title: t('Points'), class: 'number', cell: ({ score, maxScore }) => formatPointsOutOf(score, maxScore) },
        ]}
      />
      <details hidden={tests.length === 0}>
        <summary>{t('Each test')}</summary>
        <Table
          label={t('Tests')}
          rows={tests}
          getKey={({ name }) => name}
          columns={[
            { title: t('Test'), class: 'main', cell: ({ name }) => name },
            { title: t('Verdict'), cell: (test) => <VerdictBadge of={test} /> },
            { title: t('Time'), class: 'number', cell: ({ cpuMs }) => formatMilliseconds(cpuMs) },
            { title: t('Memory'), class: 'number', cell: ({ memoryKb }) => formatMemory(memoryKb) },
          ]}
        />
      </details>
    </>
  );
}
