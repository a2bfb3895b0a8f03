import type { VNode } from 'preact';
import { matchesTitle } from '../base/title-search.js';
import type { ProblemSummary } from '../server/api/index.js';
import { Empty, Heading, Loaded, Notice } from './components/page.js';
import { SearchInput, useUrlFilter } from './components/search.js';
import { CurrentContests } from './contest/list.js';
import { buildPath } from './data/paths.js';
import { useResource } from './data/resource.js';
import { useSession } from './data/session.js';
import { languageTag } from './i18n/locale.js';
import { ProblemCards, useProblemChanges } from './problem/list.js';
import { pickTitle, useReadingLanguage } from './text/reading-language.js';
import { t } from './i18n/translate.js';

function PracticeProblems({ problems }: { problems: readonly ProblemSummary[] }): VNode {
  const [language] = useReadingLanguage();
  const solved = problems.filter(({ standing }) => standing === 'solved').length;
  const [search, setSearch] = useUrlFilter('title');
  const sorted = problems
    .filter((problem) => matchesTitle(problem, search))
    .toSorted((a, b) => pickTitle(a, language).localeCompare(pickTitle(b, language), languageTag, { numeric: true }));
  return (
    <>
      <Heading title={t('Problems')}>
        {solved > 0 && <span class="muted">{t('{solved} of {total} solved', { solved, total: problems.length })}</span>}
        {problems.length > 0 && <SearchInput label={t('Problem title')} value={search} onChange={setSearch} />}
      </Heading>
      {sorted.length === 0 ? (
        <Empty>{problems.length === 0 ? t('No problem is open for practice.') : t('No problem matches.')}</Empty>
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
        <Notice>{t('To set this judge up, open the link that the server printed when it started.')}</Notice>
      )}
      <CurrentContests />
      <Loaded from={problems}>{(all) => <PracticeProblems problems={all.filter(({ practice }) => practice)} />}</Loaded>
    </>
  );
}
