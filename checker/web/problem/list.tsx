import type { VNode } from 'preact';
import type { LiveEvent, ProblemSummary } from '../../server/api/index.js';
import { CurrentContests } from '../contest/list.js';
import { pathOf } from '../data/paths.js';
import { useResource } from '../data/resource.js';
import { useVisit } from '../data/session.js';
import { capitalised } from '../parts/format.js';
import { Badge, Empty, Heading, Loaded, Notice, type Tone } from '../parts/page.js';
import { titleOf, useReadingLanguage } from '../text/reading.js';
import { Limits } from './statement.js';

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

interface ProblemCardsProps<Problem> {
  readonly problems: readonly Problem[];
  readonly hrefOf: (problem: Problem) => string;
}

export function ProblemCards<Problem extends ProblemSummary & { label?: string }>({
  problems,
  hrefOf,
}: ProblemCardsProps<Problem>): VNode {
  const [language] = useReadingLanguage();
  const card = (problem: Problem): VNode => {
    const { id, label, standing } = problem;
    return (
      <li key={id} class="card">
        {label && <span class={`label ${STANDING_TONES[standing]}`}>{label}</span>}
        <div>
          <a href={hrefOf(problem)}>{titleOf(problem, language)}</a>
          <Limits of={problem} />
        </div>
        {standing !== 'untried' && <Badge tone={STANDING_TONES[standing]}>{capitalised(standing)}</Badge>}
      </li>
    );
  };
  return (
    <ul class="problems" aria-label="Problems">
      {problems.map(card)}
    </ul>
  );
}

function Catalogue({ problems }: { problems: readonly ProblemSummary[] }): VNode {
  const [language] = useReadingLanguage();
  const solved = problems.filter(({ standing }) => standing === 'solved').length;
  const sorted = problems.toSorted((a, b) =>
    titleOf(a, language).localeCompare(titleOf(b, language), undefined, { numeric: true }),
  );
  return (
    <>
      <Heading title="Problems">
        {solved > 0 && (
          <span class="muted">
            {solved} of {problems.length} solved
          </span>
        )}
      </Heading>
      {problems.length === 0 ? (
        <Empty>No problem is open for practice.</Empty>
      ) : (
        <ProblemCards problems={sorted} hrefOf={({ id }) => pathOf('problems', id)} />
      )}
    </>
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
      <Loaded from={problems}>{(all) => <Catalogue problems={all.filter(({ practice }) => practice)} />}</Loaded>
    </>
  );
}
