import type { VNode } from 'preact';
import type { Run, Submission, Test } from '../../server/api/index.js';
import { Block } from '../parts/block.js';
import { capitalised, mebibytes, milliseconds, pointsOutOf } from '../parts/format.js';
import { Table } from '../parts/table.js';
import { toneOf, VerdictBadge, wordsOf } from './verdict.js';

type AnyTest = Run['tests'][number];

export function usageOf({ cpuMs, memoryKb }: Pick<Submission, 'cpuMs' | 'memoryKb'>): string {
  return cpuMs === null ? '' : `${milliseconds(cpuMs)} · ${mebibytes(memoryKb)}`;
}

/** A square for each test, which takes its colour as the verdict arrives. */
export function Squares({ tests, total }: { tests: readonly Test[]; total: number }): VNode {
  const passed = tests.filter(({ verdict }) => verdict === 'AC').length;
  return (
    <div class="squares" role="img" aria-label={`${passed} of ${total} tests passed`}>
      {Array.from({ length: total }, (_, at) => {
        const test = tests[at];
        return test ? (
          <span class={toneOf(test)} title={`${test.name}: ${wordsOf(test)}, ${usageOf(test)}`} />
        ) : (
          <span class="plain" />
        );
      })}
    </div>
  );
}

/** All that is told of one test. */
export function TestDetails({ test }: { test: Partial<AnyTest> }): VNode {
  return (
    <>
      {test.message && test.verdict !== 'JE' && <p class="as-typed">{capitalised(test.message)}</p>}
      {test.catches && <p class="muted">This test is aimed at: {test.catches}.</p>}
      {(test.input ?? test.got) !== undefined && (
        <div class="blocks">
          <Block label="Input" text={test.input} spellsInvisible />
          <Block label="Expected" text={test.expected} spellsInvisible />
          <Block label="Your output" text={test.got} spellsInvisible />
        </div>
      )}
      <Block label="Dialogue" text={test.dialogue} />
      <Block label="Standard error" text={test.stderr} />
    </>
  );
}

export function TestTables({ submission: { groups, tests } }: { submission: Submission }): VNode {
  return (
    <>
      <Table
        label="Groups"
        rows={groups}
        keyOf={({ name }) => name}
        columns={[
          { title: 'Group', class: 'main', cell: ({ name }) => name },
          { title: 'Verdict', cell: ({ verdict }) => <VerdictBadge of={{ verdict }} /> },
          { title: 'Points', class: 'number', cell: ({ score, maxScore }) => pointsOutOf(score, maxScore) },
        ]}
      />
      <details hidden={tests.length === 0}>
        <summary>Each test</summary>
        <Table
          label="Tests"
          rows={tests}
          keyOf={({ name }) => name}
          columns={[
            { title: 'Test', class: 'main', cell: ({ name }) => name },
            { title: 'Verdict', cell: (test) => <VerdictBadge of={test} /> },
            { title: 'Time', class: 'number', cell: ({ cpuMs }) => milliseconds(cpuMs) },
            { title: 'Memory', class: 'number', cell: ({ memoryKb }) => mebibytes(memoryKb) },
          ]}
        />
      </details>
    </>
  );
}
