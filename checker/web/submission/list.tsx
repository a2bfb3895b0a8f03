import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { Contest, RequestInput, SubmissionSummary, Verdict } from '../../server/api/index.js';
import { SignedIn } from '../account/sign-in.js';
import { buildPath } from '../data/paths.js';
import { buildQuery } from '../data/request.js';
import { type Resource, useResource } from '../data/resource.js';
import { useLanguageName, useSession } from '../data/session.js';
import { formatMemory, formatMilliseconds } from '../components/format.js';
import { Heading, Loaded } from '../components/page.js';
import { SearchInput, useUrlFilter } from '../components/search.js';
import { type Column, Table } from '../components/table.js';
import { Time } from '../components/time.js';
import { t } from '../i18n/translate.js';
import { useTitlePicker } from './title.js';
import { VERDICT_NAMES, VerdictBadge } from './verdict.js';

const PAGE_SIZE = 50;
const RECENT_COUNT = 5;

function useSubmissions(query: RequestInput<'GET /api/v1/submissions', 'query'>): Resource<SubmissionSummary[]> {
  const resource: Resource<SubmissionSummary[]> = useResource('GET /api/v1/submissions', { query }, (event) =>
    event.type === 'submission'
      ? (['problem', 'contest'] as const).every((key) => !query[key] || query[key] === event.submission[key])
      : event.type === 'contest' && resource.value?.some(({ samplesOnly }) => samplesOnly) === true,
  );
  return resource;
}

export function SubmissionLink({ id }: { id: number }): VNode {
  return <a href={buildPath('submissions', id)}>#{id}</a>;
}

const ID: Column<SubmissionSummary> = { title: t('Id'), class: 'fit', cell: ({ id }) => <SubmissionLink id={id} /> };
const WHEN: Column<SubmissionSummary> = { title: t('When'), cell: ({ submittedAt }) => <Time at={submittedAt} /> };
const VERDICT: Column<SubmissionSummary> = { title: t('Verdict'), cell: (row) => <VerdictBadge of={row} /> };
const TIME: Column<SubmissionSummary> = {
  title: t('Time'),
  class: 'number wide-only',
  cell: ({ cpuMs }) => formatMilliseconds(cpuMs),
};

/** The user's last few submissions to one problem. */
export function RecentSubmissions({ problem, contest }: { problem: string; contest?: string }): VNode | null {
  const filter = { problem, contest, user: useSession().user?.name };
  const { value = [] } = useSubmissions({ ...filter, limit: RECENT_COUNT });
  if (value.length === 0) return null;
  return (
    <div class="stack tight">
      <div class="row apart">
        <h2>{t('Your submissions')}</h2>
        <a class="small" href={`/submissions${buildQuery(filter)}`}>
          {t('See all')}
        </a>
      </div>
      <Table label={t('Your submissions')} rows={value} getKey={({ id }) => id} columns={[ID, WHEN, VERDICT, TIME]} />
    </div>
  );
}

function Filters(): VNode {
  const [verdict, setVerdict] = useUrlFilter('verdict', 'before');
  // A link may name one problem by its id. Typing replaces that with a search.
  const [problem] = useUrlFilter('problem');
  const [title, setTitle] = useUrlFilter('title', 'before', 'problem');
  const [user, setUser] = useUrlFilter('user', 'before');
  return (
    <div class="row filters" role="search">
      <select
        aria-label={t('Verdict')}
        value={verdict}
        onInput={({ currentTarget }) => setVerdict(currentTarget.value)}
      >
        <option value="">{t('Any verdict')}</option>
        {Object.entries(VERDICT_NAMES).map(([value, name]) => (
          <option value={value}>{name}</option>
        ))}
      </select>
      <SearchInput label={t('Problem title')} value={title || problem} onChange={setTitle} />
      {useSession().isAdmin && <SearchInput label={t('User name')} value={user} onChange={setUser} />}
    </div>
  );
}

export function SubmissionList({ contest }: { contest?: Contest }): VNode {
  const { path, query } = useLocation();
  const { isAdmin } = useSession();
  const languageName = useLanguageName();
  const getTitle = useTitlePicker();
  const submissions = useSubmissions({
    user: query.user,
    problem: query.problem,
    title: query.title,
    contest: contest?.id ?? query.contest,
    verdict: query.verdict as Verdict | undefined,
    before: Number(query.before) || undefined,
    limit: PAGE_SIZE,
  });
  function formatProblem(submission: SubmissionSummary): string {
    const title = getTitle(submission.problem, submission.problemNames);
    const label = contest?.problems.find(({ id }) => id === submission.problem)?.label;
    if (label !== undefined) return `${label}. ${title}`;
    return submission.contestName === undefined ? title : `${title} (${submission.contestName})`;
  }
  return (
    <>
      <Filters />
      <Loaded from={submissions}>
        {(rows) => (
          <>
            <Table
              label={t('Submissions')}
              rows={rows}
              getKey={({ id }) => id}
              empty={Object.keys(query).length > 0 ? t('No submission matches.') : t('Nothing has been submitted yet.')}
              columns={[
                ID,
                { ...WHEN, class: 'wide-only' },
                isAdmin && { title: t('Who'), class: 'main', cell: ({ user }) => user.displayName },
                { title: t('Problem'), class: 'main', cell: formatProblem },
                { title: t('Language'), class: 'wide-only', cell: ({ language }) => languageName(language) },
                VERDICT,
                TIME,
                { title: t('Memory'), class: 'number wide-only', cell: ({ memoryKb }) => formatMemory(memoryKb) },
              ]}
            />
            <div class="row">
              {query.before && <a href={path + buildQuery({ ...query, before: undefined })}>{t('← Newest')}</a>}
              {rows.length === PAGE_SIZE && (
                <a href={path + buildQuery({ ...query, before: rows.at(-1)?.id })}>{t('Older →')}</a>
              )}
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}

export function SubmissionsPage(): VNode {
  return (
    <SignedIn>
      <Heading title={useSession().isAdmin ? t('All submissions') : t('Your submissions')} />
      <SubmissionList />
    </SignedIn>
  );
}
