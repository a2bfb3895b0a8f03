import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { VERDICT_WORDS } from '../../report/style.js';
import type { Contest, RequestInput, SubmissionSummary, Verdict } from '../../server/api/index.js';
import { SignedIn } from '../account/sign-in.js';
import { buildPath } from '../data/paths.js';
import { buildQuery } from '../data/request.js';
import { type Resource, useResource } from '../data/resource.js';
import { useLanguageName, useSession } from '../data/session.js';
import { capitalise, formatMemory, formatMilliseconds } from '../components/format.js';
import { Heading, Loaded } from '../components/page.js';
import { type Column, Table } from '../components/table.js';
import { Time } from '../components/time.js';
import { VerdictBadge } from './verdict.js';

const PAGE_SIZE = 50;
const RECENT_COUNT = 5;

function useSubmissions(query: RequestInput<'GET /api/v1/submissions', 'query'>): Resource<SubmissionSummary[]> {
  return useResource(
    'GET /api/v1/submissions',
    { query },
    (event) =>
      event.type === 'submission' &&
      (['problem', 'contest'] as const).every((key) => !query[key] || query[key] === event.submission[key]),
  );
}

export function SubmissionLink({ id }: { id: number }): VNode {
  return <a href={buildPath('submissions', id)}>#{id}</a>;
}

const ID: Column<SubmissionSummary> = { title: 'Id', class: 'fit', cell: ({ id }) => <SubmissionLink id={id} /> };
const WHEN: Column<SubmissionSummary> = { title: 'When', cell: ({ submittedAt }) => <Time at={submittedAt} /> };
const VERDICT: Column<SubmissionSummary> = { title: 'Verdict', cell: (row) => <VerdictBadge of={row} /> };
const TIME: Column<SubmissionSummary> = {
  title: 'Time',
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
        <h2>Your submissions</h2>
        <a class="small" href={`/submissions${buildQuery(filter)}`}>
          See all
        </a>
      </div>
      <Table label="Your submissions" rows={value} getKey={({ id }) => id} columns={[ID, WHEN, VERDICT, TIME]} />
    </div>
  );
}

/** The filters are kept in the URL, so a filtered list can be linked to. */
function Filters(): VNode {
  const { path, query, route } = useLocation();
  const set =
    (key: string) =>
    ({ currentTarget }: { currentTarget: { value: string } }): void =>
      route(path + buildQuery({ ...query, before: undefined, [key]: currentTarget.value.trim() }), true);
  const search = (key: string, label: string): VNode => (
    <input type="search" aria-label={label} placeholder={label} defaultValue={query[key]} onChange={set(key)} />
  );
  return (
    <div class="row filters" role="search">
      <select aria-label="Verdict" value={query.verdict ?? ''} onInput={set('verdict')}>
        <option value="">Any verdict</option>
        {Object.entries(VERDICT_WORDS).map(([verdict, text]) => (
          <option value={verdict}>{capitalise(text)}</option>
        ))}
      </select>
      {search('problem', 'Problem id')}
      {useSession().isAdmin && search('user', 'User name')}
    </div>
  );
}

export function SubmissionList({ contest }: { contest?: Contest }): VNode {
  const { path, query } = useLocation();
  const { isAdmin } = useSession();
  const languageName = useLanguageName();
  const submissions = useSubmissions({
    user: query.user,
    problem: query.problem,
    contest: contest?.id ?? query.contest,
    verdict: query.verdict as Verdict | undefined,
    before: Number(query.before) || undefined,
    limit: PAGE_SIZE,
  });
  function formatProblem({ problem, contest: id }: SubmissionSummary): string {
    const label = contest?.problems.find((each) => each.id === problem)?.label;
    if (label !== undefined) return `${label}. ${problem}`;
    return id === null ? problem : `${problem} (${id})`;
  }
  return (
    <>
      <Filters />
      <Loaded from={submissions}>
        {(rows) => (
          <>
            <Table
              label="Submissions"
              rows={rows}
              getKey={({ id }) => id}
              empty={Object.keys(query).length > 0 ? 'No submission matches.' : 'Nothing has been submitted yet.'}
              columns={[
                ID,
                { ...WHEN, class: 'wide-only' },
                isAdmin && { title: 'Who', class: 'main', cell: ({ user }) => user.displayName },
                { title: 'Problem', class: 'main', cell: formatProblem },
                { title: 'Language', class: 'wide-only', cell: ({ language }) => languageName(language) },
                VERDICT,
                TIME,
                { title: 'Memory', class: 'number wide-only', cell: ({ memoryKb }) => formatMemory(memoryKb) },
              ]}
            />
            <div class="row">
              {query.before && <a href={path + buildQuery({ ...query, before: undefined })}>← Newest</a>}
              {rows.length === PAGE_SIZE && (
                <a href={path + buildQuery({ ...query, before: rows.at(-1)?.id })}>Older →</a>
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
      <Heading title={useSession().isAdmin ? 'All submissions' : 'Your submissions'} />
      <SubmissionList />
    </SignedIn>
  );
}
