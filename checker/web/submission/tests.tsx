import type { VNode } from 'preact';
import { isPartial, isWorthMarking, MAY_BE_ALLOWED, PASSES_ALONE } from '../../run/check/difference.js';
import type { Run, Submission, Test } from '../../server/api/index.js';
import { TextBlock } from '../components/text-block.js';
import { capitalise, formatMemory, formatMilliseconds, formatPointsOutOf } from '../components/format.js';
import { Table } from '../components/table.js';
import { CaseBlock, ExcerptBlock } from './difference.js';
import { getVerdictTone, VerdictBadge, formatVerdict } from './verdict.js';

type AnyTest = Run['tests'][number];

export function formatUsage({ cpuMs, memoryKb }: Pick<Submission, 'cpuMs' | 'memoryKb'>): string {
  return cpuMs === null ? '' : `${formatMilliseconds(cpuMs)} · ${formatMemory(memoryKb)}`;
}

/** One square for each test, coloured when its verdict arrives. */
export function TestSquares({ tests, total }: { tests: readonly Test[]; total: number }): VNode {
  const passed = tests.filter(({ verdict }) => verdict === 'AC').length;
  return (
    <div class="squares" role="img" aria-label={`${passed} of ${total} tests passed`}>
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

/** The place of a wrong answer comes first, and the texts from their start on request. */
function TestTexts({ test }: { test: Partial<AnyTest> }): VNode {
  const difference = test.difference && isWorthMarking(test.difference) ? test.difference : undefined;
  const input = <TextBlock label="Input" text={test.input} spellsInvisible />;
  const outputs = (
    <>
      <TextBlock label="Expected" text={test.expected} spellsInvisible />
      <TextBlock label="Your output" text={test.got} spellsInvisible />
    </>
  );
  const isCut = difference && (isPartial(difference.expected) || isPartial(difference.got));
  return (
    <>
      <div class={difference ? 'blocks pair' : 'blocks'}>
        {test.case ? <CaseBlock of={test.case} /> : input}
        {difference ? (
          <>
            <ExcerptBlock label="Expected" tone="good" of={difference.expected} text={test.expected} />
            <ExcerptBlock label="Your output" tone="bad" of={difference.got} text={test.got} />
          </>
        ) : (
          outputs
        )}
      </div>
      {test.case?.passesAlone && <p class="muted">{PASSES_ALONE}</p>}
      {difference?.mayBeAllowed && <p class="muted">{MAY_BE_ALLOWED}</p>}
      {(test.case ?? isCut) && (
        <details>
          <summary>From the start</summary>
          <div class="blocks">
            {test.case && input}
            {isCut && outputs}
          </div>
        </details>
      )}
    </>
  );
}

/** The message, input, outputs and standard error of one test. */
export function TestDetails({ test }: { test: Partial<AnyTest> }): VNode {
  return (
    <>
      {test.message && test.verdict !== 'JE' && <p class="as-typed">{capitalise(test.message)}</p>}
      {test.catches && <p class="muted">This test is aimed at: {test.catches}.</p>}
      {(test.input ?? test.got) !== undefined && <TestTexts test={test} />}
      <TextBlock label="Dialogue" text={test.dialogue} />
      <TextBlock label="Standard error" text={test.stderr} />
    </>
  );
}

export function TestTables({ submission: { groups, tests } }: { submission: Submission }): VNode {
  return (
    <>
      <Table
        label="Groups"
        rows={groups}
        getKey={({ name }) => name}
        columns={[
          { title: 'Group', class: 'main', cell: ({ name }) => name },
          { title: 'Verdict', cell: ({ verdict }) => <VerdictBadge of={{ verdict }} /> },
          { title: 'Points', class: 'number', cell: ({ score, maxScore }) => formatPointsOutOf(score, maxScore) },
        ]}
      />
      <details hidden={tests.length === 0}>
        <summary>Each test</summary>
        <Table
          label="Tests"
          rows={tests}
          getKey={({ name }) => name}
          columns={[
            { title: 'Test', class: 'main', cell: ({ name }) => name },
            { title: 'Verdict', cell: (test) => <VerdictBadge of={test} /> },
            { title: 'Time', class: 'number', cell: ({ cpuMs }) => formatMilliseconds(cpuMs) },
            { title: 'Memory', class: 'number', cell: ({ memoryKb }) => formatMemory(memoryKb) },
          ]}
        />
      </details>
    </>
  );
}
