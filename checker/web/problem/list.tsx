import type { VNode } from 'preact';
import type { LiveEvent, ProblemSummary } from '../../server/api/index.js';
import { useSession } from '../data/session.js';
import { capitalise } from '../components/format.js';
import { Badge, type Tone } from '../components/page.js';
import { pickTitle, useReadingLanguage } from '../text/reading-language.js';
import { Limits } from './statement.js';

export const STANDING_TONES = { untried: 'plain', tried: 'warn', solved: 'good' } as const satisfies Record<
  string,
  Tone
>;

/** Returns a filter for the events that can change the user's standings or the problems visible to them. */
export function useProblemChanges(): (event: LiveEvent) => boolean {
  const { user } = useSession();
  return (event) =>
    event.type === 'contest' ||
    (event.type === 'submission' && event.submission.status === 'done' && event.submission.user.name === user?.name);
}

interface ProblemCardsProps<Problem> {
  readonly problems: readonly Problem[];
  readonly getHref: (problem: Problem) => string;
}

export function ProblemCards<Problem extends ProblemSummary & { label?: string }>({
  problems,
  getHref,
}: ProblemCardsProps<Problem>): VNode {
  const [language] = useReadingLanguage();
  const renderCard = (problem: Problem): VNode => {
    const { id, label, standing } = problem;
    return (
      <li key={id} class="card">
        {label && <span class={`label ${STANDING_TONES[standing]}`}>{label}</span>}
        <div>
          <a href={getHref(problem)}>{pickTitle(problem, language)}</a>
          <Limits of={problem} />
        </div>
        {standing !== 'untried' && <Badge tone={STANDING_TONES[standing]}>{capitalise(standing)}</Badge>}
      </li>
    );
  };
  return (
    <ul class="problems" aria-label="Problems">
      {problems.map(renderCard)}
    </ul>
  );
}
