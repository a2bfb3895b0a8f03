import type { VNode } from 'preact';
import type { Contest } from '../../server/api/index.js';
import { SignedIn } from '../account/sign-in.js';
import { AdminOnly } from '../admin/admin.js';
import { ManageContest } from '../admin/manage-contest.js';
import { Review } from '../admin/review.js';
import { buildPath } from '../data/paths.js';
import { type Resource, useResource } from '../data/resource.js';
import { useSession } from '../data/session.js';
import { Badge, Empty, Loaded, NotFound, Notice, type WithChildren, Tab, useTitle } from '../components/page.js';
import { useProblemChanges } from '../problem/list.js';
import { SubmissionList } from '../submission/list.js';
import { Clarifications } from './clarifications.js';
import { Clock, PhaseBadge } from './clock.js';
import { type Inbox, useInbox } from './inbox.js';
import { ContestProblem, Overview } from './overview.js';
import { Scoreboard } from './scoreboard.js';

interface ContestRoute {
  readonly id: string;
  readonly tab?: string;
  readonly label?: string;
}

function Titled({ title, children }: WithChildren & { title: string }): VNode {
  useTitle(title);
  return <>{children}</>;
}

function maySeeScoreboard(contest: Contest): boolean {
  return contest.public || contest.mayEnter;
}

function Tabs({ contest, inbox }: { contest: Contest; inbox: Inbox }): VNode {
  const { user, isAdmin } = useSession();
  const base = buildPath('contests', contest.id);
  return (
    <nav class="tabs" aria-label="Contest">
      <Tab href={base} under={`${base}/problems/`}>
        Problems
      </Tab>
      {maySeeScoreboard(contest) && <Tab href={`${base}/scoreboard`}>Scoreboard</Tab>}
      {user && <Tab href={`${base}/submissions`}>Submissions</Tab>}
      {inbox.isOpen && (
        <Tab href={`${base}/clarifications`}>
          Clarifications
          {inbox.unread.length > 0 && (
            <Badge tone="warn">
              {inbox.unread.length}
              <span class="unseen"> new</span>
            </Badge>
          )}
        </Tab>
      )}
      {isAdmin && <Tab href={`${base}/review`}>Review</Tab>}
      {isAdmin && <Tab href={`${base}/manage`}>Manage</Tab>}
    </nav>
  );
}

function ContestContent({
  contest,
  resource,
  tab,
  label,
}: ContestRoute & { contest: Contest; resource: Resource<Contest> }): VNode {
  const inbox = useInbox(contest, tab === 'clarifications');
  const announcement = inbox.unread.find(({ question }) => question === null);
  const withTitle = (title: string, renderTab: VNode): VNode => (
    <Titled key={title} title={`${title} · ${contest.name}`}>
      {renderTab}
    </Titled>
  );
  function renderTab(): VNode {
    switch (tab) {
      case undefined:
        return withTitle('Problems', <Overview contest={contest} />);
      case 'problems':
        return <ContestProblem contest={contest} name={label} />;
      case 'scoreboard':
        if (maySeeScoreboard(contest)) return withTitle('Scoreboard', <Scoreboard contest={contest} />);
        return (
          <SignedIn>
            {withTitle('Scoreboard', <Empty>Only this contest's entrants can see its scoreboard.</Empty>)}
          </SignedIn>
        );
      case 'submissions':
        return <SignedIn>{withTitle('Submissions', <SubmissionList contest={contest} />)}</SignedIn>;
      case 'clarifications':
        return <SignedIn>{withTitle('Clarifications', <Clarifications contest={contest} inbox={inbox} />)}</SignedIn>;
      case 'manage':
        return (
          <AdminOnly>{withTitle('Manage', <ManageContest contest={contest} onChange={resource.set} />)}</AdminOnly>
        );
      case 'review':
        return <AdminOnly>{withTitle('Review', <Review contest={contest} />)}</AdminOnly>;
      default:
        return <NotFound />;
    }
  }
  return (
    <>
      <div class="stack tight">
        <div class="row apart">
          <div class="row">
            <h1>{contest.name}</h1>
            <PhaseBadge contest={contest} />
          </div>
          <Clock contest={contest} />
        </div>
        <Tabs contest={contest} inbox={inbox} />
      </div>
      {contest.warnings.map((warning) => (
        <Notice tone="warn">{warning}</Notice>
      ))}
      {announcement && (
        <Notice tone="warn">
          <div class="row apart">
            <span class="as-typed">
              <strong>Announcement:</strong> {announcement.answer}
            </span>
            <a href={buildPath('contests', contest.id, 'clarifications')}>Read all</a>
          </div>
        </Notice>
      )}
      {renderTab()}
    </>
  );
}

export function ContestPage({ id, tab, label }: ContestRoute): VNode {
  const resource = useResource('GET /api/v1/contests/:contest', { params: { contest: id } }, useProblemChanges());
  return (
    <Loaded from={resource}>
      {(contest) => <ContestContent key={id} id={id} tab={tab} label={label} contest={contest} resource={resource} />}
    </Loaded>
  );
}
