import type { VNode } from 'preact';
import { SignInLink } from './account/sign-in.js';
import { useQueue } from './admin/queue.js';
import { useSession } from './data/session.js';
import { Badge, Tab } from './components/page.js';

function AdminTab(): VNode {
  const { judgeErrors = 0 } = useQueue().value ?? {};
  return (
    <Tab href="/admin" under="/admin/">
      Admin
      {judgeErrors > 0 && <Badge tone="odd">{judgeErrors} JE</Badge>}
    </Tab>
  );
}

export function TopBar(): VNode {
  const { user, isAdmin } = useSession();
  return (
    <header class="top">
      <div>
        <a class="brand" href="/">
          Grundy
        </a>
        <nav class="tabs" aria-label="Site">
          <Tab href="/" under="/problems">
            Problems
          </Tab>
          <Tab href="/contests" under="/contests/">
            Contests
          </Tab>
          {user && (
            <Tab href="/submissions" under="/submissions/">
              Submissions
            </Tab>
          )}
          {isAdmin && <AdminTab />}
        </nav>
        <div class="account">{user ? <a href="/account">{user.displayName}</a> : <SignInLink />}</div>
      </div>
    </header>
  );
}
