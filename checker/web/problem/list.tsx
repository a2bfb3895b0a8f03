import type { VNode } from 'preact';
import type { Contest, LiveEvent, ProblemSummary } from '../../server/api/index.js';
import { useResource } from '../data/resource.js';
import { useSession } from '../data/session.js';
import { formatPointsOutOf } from '../components/format.js';
import { Badge, type Tone } from '../components/page.js';
import { useTitlePicker } from '../submission/title.js';
import { pickTitle, useReadingLanguage } from '../text/reading-language.js';
import { t } from '../i18n/translate.js';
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

/** Returns a function that finds the title of a problem by its id. Only an admin's covers every problem. */
export function useProblemTitles(): (id: string) => string {
  const getTitle = useTitlePicker();
  const { value = [] } = useResource('GET /api/v1/problems');
  return (id) => getTitle(id, value.find((problem) => problem.id === id)?.names);
}

/** In a contest, a problem has a label, and may have the user's points. */
type ListedProblem = ProblemSummary & Partial<Contest['problems'][number]>;

/** Undefined where there are no points, or the rules hide them. */
export function formatOwnPoints({ score = null, maxScore = null }: ListedProblem): string | undefined {
  return score === null ? undefined : formatPointsOutOf(score, maxScore);
}

function StandingBadge({ problem }: { problem: ListedProblem }): VNode | null {
  const { standing } = problem;
  const name = { untried: undefined, tried: t('Tried'), solved: t('Solved') }[standing];
  const text = [name, formatOwnPoints(problem)].filter(Boolean).join(' · ');
  return text === '' ? null : <Badge tone={STANDING_TONES[standing]}>{text}</Badge>;
}

interface ProblemCardsProps<Problem> {
  readonly problems: readonly Problem[];
  readonly getHref: (problem: Problem) => string;
}

export function ProblemCards<Problem extends ListedProblem>({ problems, getHref }: ProblemCardsProps<Problem>): VNode {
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
        <StandingBadge problem={problem} />
      </li>
    );
  };
  return (
    <ul class="problems" aria-label={t('Problems')}>
      {problems.map(renderCard)}
    </ul>
  );
}
