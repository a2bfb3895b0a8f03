import type { VNode } from 'preact';
import type { LiveEvent, ProblemSummary } from '../../server/api/index.js';
import { CurrentContests } from '../contest/list.js';
import { pathOf } from '../data/paths.js';
import { useResource } from '../data/resource.js';
import { useVisit } from '../data/session.js';
import { Badge, Heading, Loaded, Notice, type Tone } from '../parts/page.js';
import { Table } from '../parts/table.js';
import { titleOf, useReadingLanguage } from '../text/reading.js';

export const STANDING_TONES = { untried: 'plain', tried: 'warn', solved: 'good' } as const satisfies Record<
  string,
  Tone
>;

/** Picks the events after which the user's standings, or the problems that they may see, can differ. */
export function useProblemChanges(): (event: LiveEvent) => boolean {
  const { user } = useVisit();
  return (event) =>
    event.type === 'contest' ||
    (event.type === 'submission' && event.submission.status === 'done' && event.submission.user.name === user?.name);
}

interface ProblemTableProps<Row> {
  readonly problems: readonly Row[];
  readonly hrefOf: (problem: Row) => string;
}

export function ProblemTable<Row extends ProblemSummary & { label?: string }>({
  problems,
  hrefOf,
}: ProblemTableProps<Row>): VNode {
  const [language] = useReadingLanguage();
  const title = (problem: Row): VNode => (
    <div class="row">
      {problem.label && <span class={`label ${STANDING_TONES[problem.standing]}`}>{problem.label}</span>}
      <a href={hrefOf(problem)}>{titleOf(problem, language)}</a>
      {problem.interactive && <Badge tone="plain">Interactive</Badge>}
    </div>
  );
  const standing = ({ standing }: Row): VNode | false =>
    standing !== 'untried' && (
      <Badge tone={STANDING_TONES[standing]}>{standing === 'solved' ? 'Solved' : 'Tried'}</Badge>
    );
  return (
    <Table
      label="Problems"
      rows={problems}
      keyOf={({ id }) => id}
      empty="No problem is open for practice."
      columns={[
        { title: 'Problem', class: 'main', cell: title },
        useVisit().user !== null && { title: 'You', class: 'fit', cell: standing },
        { title: 'Time', class: 'number fit', cell: ({ timeLimit }) => `${timeLimit} s` },
        { title: 'Memory', class: 'number fit wide-only', cell: ({ memoryLimit }) => `${memoryLimit} MiB` },
      ]}
    />
  );
}

export function ProblemsPage(): VNode {
  const problems = useResource('GET /api/v1/problems', {}, useProblemChanges());
  return (
    <>
      {useVisit().needsAdmin && (
        <Notice>To set this judge up, open the link that the server printed when it started.</Notice>
      )}
      <CurrentContests />
      <Heading title="Problems" />
      <Loaded from={problems}>
        {(all) => (
          <ProblemTable problems={all.filter(({ practice }) => practice)} hrefOf={({ id }) => pathOf('problems', id)} />
        )}
      </Loaded>
    </>
  );
}
