import type { VNode } from 'preact';
import { SignedIn } from '../account/sign-in.js';
import { useSession } from '../data/session.js';
import { Heading, NotFound, type WithChildren, Tab } from '../components/page.js';
import { NewContest } from './new-contest.js';
import { ProblemAdmin } from './problems.js';
import { QueueState } from './queue.js';
import { RejudgeDetails, Rejudges } from './rejudges.js';
import { UserAdmin } from './users.js';

export function AdminOnly({ children }: WithChildren): VNode {
  return <SignedIn>{useSession().isAdmin ? children : <NotFound message="This page is for admins." />}</SignedIn>;
}

const SECTIONS = [
  { tab: undefined, title: 'Queue', Content: QueueState },
  { tab: 'new-contest', title: 'New contest', Content: NewContest },
  { tab: 'problems', title: 'Problems', Content: ProblemAdmin },
  { tab: 'accounts', title: 'Accounts', Content: UserAdmin },
  { tab: 'rejudges', title: 'Rejudges', Content: Rejudges },
];

export function AdminPage({ tab, id }: { tab?: string; id?: string }): VNode {
  const section = SECTIONS.find((each) => each.tab === tab);
  if (!section) return <NotFound />;
  const rejudge = tab === 'rejudges' && Number(id);
  return (
    <AdminOnly>
      <nav class="tabs" aria-label="Admin">
        {SECTIONS.map((each) => (
          <Tab href={each.tab ? `/admin/${each.tab}` : '/admin'} under={each.tab && `/admin/${each.tab}/`}>
            {each.title}
          </Tab>
        ))}
      </nav>
      <Heading title={rejudge ? `Rejudge ${rejudge}` : section.title} />
      {rejudge ? <RejudgeDetails id={rejudge} /> : <section.Content />}
    </AdminOnly>
  );
}
