import type { VNode } from 'preact';
import { SignedIn } from '../account/sign-in.js';
import { Heading, NotFound, type WithChildren, Tab } from '../components/page.js';
import { useSession } from '../data/session.js';
import { t } from '../i18n/translate.js';
import { GroupPage } from './group.js';
import { GroupList } from './groups.js';
import { NewContest, NewHomework } from './new-contest.js';
import { ProblemAdmin } from './problems.js';
import { QueueState } from './queue.js';
import { RejudgeDetails, Rejudges } from './rejudges.js';
import { UserAdmin } from './users.js';

export function AdminOnly({ children }: WithChildren): VNode {
  return <SignedIn>{useSession().isAdmin ? children : <NotFound message={t('This page is for admins.')} />}</SignedIn>;
}

interface Section {
  readonly tab?: string;
  readonly title: string;
  readonly Content: () => VNode;
  /** The page of one of its items, with its own heading. */
  readonly Item?: (props: { id: string }) => VNode;
}

function RejudgePage({ id }: { id: string }): VNode {
  if (!/^\d+$/.test(id)) return <NotFound />;
  return (
    <>
      <Heading title={t('Rejudge {id}', { id })} />
      <RejudgeDetails id={Number(id)} />
    </>
  );
}

const SECTIONS: readonly Section[] = [
  { title: t('Queue'), Content: QueueState },
  { tab: 'problems', title: t('Problems'), Content: () => <ProblemAdmin />, Item: ProblemAdmin },
  { tab: 'accounts', title: t('Accounts'), Content: UserAdmin },
  { tab: 'groups', title: t('Groups'), Content: GroupList, Item: GroupPage },
  { tab: 'new-homework', title: t('New homework'), Content: NewHomework },
  { tab: 'new-contest', title: t('New contest'), Content: NewContest },
  { tab: 'rejudges', title: t('Rejudges'), Content: Rejudges, Item: RejudgePage },
];

export function AdminPage({ tab, id }: { tab?: string; id?: string }): VNode {
  const section = SECTIONS.find((each) => each.tab === tab);
  if (!section) return <NotFound />;
  const { title, Content, Item } = section;
  return (
    <AdminOnly>
      <nav class="tabs" aria-label={t('Admin')}>
        {SECTIONS.map((each) => (
          <Tab href={each.tab ? `/admin/${each.tab}` : '/admin'} under={each.tab && `/admin/${each.tab}/`}>
            {each.title}
          </Tab>
        ))}
      </nav>
      {Item && id ? (
        <Item key={id} id={id} />
      ) : (
        <>
          <Heading title={title} />
          <Content />
        </>
      )}
    </AdminOnly>
  );
}
