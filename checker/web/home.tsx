import type { VNode } from 'preact';
import type { ProblemSummary } from '../server/api/index.js';
import { Empty, Heading, Loaded, Notice } from './components/page.js';
import { CurrentContests } from './contest/list.js';
import { buildPath } from './data/paths.js';
import { useResource } from './data/resource.js';
import { useSession } from './data/session.js';
import { ProblemCards, useProblemChanges } from './problem/list.js';
import { pickTitle, useReadingLanguage } from './text/reading-language.js';

function PracticeProblems({ problems }: { problems: readonly ProblemSummary[] }): VNode {
  const [language] = useReadingLanguage();
  const solved = problems.filter(({ standing }) => standing === 'solved').length;
  const sorted = problems.toSorted((a, b) =>
    pickTitle(a, language).localeCompare(pickTitle(b, language), undefined, { numeric: true }),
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
        <ProblemCards problems={sorted} getHref={({ id }) => buildPath('problems', id)} />
      )}
    </>
  );
}

/** The current contests, and the problems that are open for practice. */
export function HomePage(): VNode {
  const problems = useResource('GET /api/v1/problems', {}, useProblemChanges());
  return (
    <>
      {useSession().needsAdmin && (
        <Notice>To set this judge up, open the link that the server printed when it started.</Notice>
      )}
      <CurrentContests />
      <Loaded from={problems}>{(all) => <PracticeProblems problems={all.filter(({ practice }) => practice)} />}</Loaded>
    </>
  );
}
