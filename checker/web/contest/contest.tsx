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
import { LateNotice, VirtualNotice } from './notices.js';
import { ContestProblem, Overview } from './overview.js';
import { Scoreboard } from './scoreboard.js';
import { t } from '../i18n/translate.js';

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

function getBoardTitle({ rules }: Contest): string {
  return rules === 'homework' ? t('Marks') : t('Scoreboard');
}

function Tabs({ contest, inbox }: { contest: Contest; inbox: Inbox }): VNode {
  const { user, isAdmin } = useSession();
  const base = buildPath('contests', contest.id);
  return (
    <nav class="tabs" aria-label={t('Contest')}>
      <Tab href={base} under={`${base}/problems/`}>
        {t('Problems')}
      </Tab>
      {maySeeScoreboard(contest) && <Tab href={`${base}/scoreboard`}>{getBoardTitle(contest)}</Tab>}
      {user && <Tab href={`${base}/submissions`}>{t('Submissions')}</Tab>}
      {inbox.isOpen && (
        <Tab href={`${base}/clarifications`}>
          {t('Clarifications')}
          {inbox.unread.length > 0 && (
            <Badge tone="warn">
              {inbox.unread.length}
              <span class="unseen"> {t('new')}</span>
            </Badge>
          )}
        </Tab>
      )}
      {isAdmin && <Tab href={`${base}/review`}>{t('Review')}</Tab>}
      {isAdmin && <Tab href={`${base}/manage`}>{t('Manage')}</Tab>}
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
  const withTitle = (title: string, content: VNode): VNode => (
    <Titled key={title} title={`${title} · ${contest.name}`}>
      {content}
    </Titled>
  );
  function renderTab(): VNode {
    switch (tab) {
      case undefined:
        return withTitle(t('Problems'), <Overview contest={contest} />);
      case 'problems':
        return <ContestProblem contest={contest} name={label} />;
      case 'scoreboard':
        if (maySeeScoreboard(contest)) return withTitle(getBoardTitle(contest), <Scoreboard contest={contest} />);
        return (
          <SignedIn>
            {withTitle(
              getBoardTitle(contest),
              <Empty>{t("Only this contest's entrants can see its scoreboard.")}</Empty>,
            )}
          </SignedIn>
        );
      case 'submissions':
        return <SignedIn>{withTitle(t('Submissions'), <SubmissionList contest={contest} />)}</SignedIn>;
      case 'clarifications':
        return (
          <SignedIn>{withTitle(t('Clarifications'), <Clarifications contest={contest} inbox={inbox} />)}</SignedIn>
        );
      case 'manage':
        return (
          <AdminOnly>{withTitle(t('Manage'), <ManageContest contest={contest} onChange={resource.set} />)}</AdminOnly>
        );
      case 'review':
        return <AdminOnly>{withTitle(t('Review'), <Review contest={contest} />)}</AdminOnly>;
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
      <LateNotice contest={contest} />
      <VirtualNotice contest={contest} resource={resource} />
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
