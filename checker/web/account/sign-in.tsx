import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { Session } from '../../server/api/index.js';
import { call, queryOf } from '../data/request.js';
import { useVisit } from '../data/session.js';
import { type Entries, Form, Input } from '../parts/form.js';
import { Heading, Notice, type Parent } from '../parts/page.js';

const DOORS = ['/sign-in', '/register', '/setup', '/reset'];

/** The page to come back to once signed in. It is always one of this site. */
function useReturnPath(): string {
  const { path, url, query } = useLocation();
  const wanted = DOORS.includes(path) ? (query.next ?? '/') : url;
  return /^\/(?![/\\])\S*$/.test(wanted) ? wanted : '/';
}

/** Takes up a new session, and goes where its user was heading. */
export function useEntry(): (session: Session) => void {
  const { route } = useLocation();
  const { setSession } = useVisit();
  const next = useReturnPath();
  return (session) => {
    route(next, true);
    setSession(session);
  };
}

export function SignInLink(): VNode {
  return <a href={`/sign-in${queryOf({ next: useReturnPath() })}`}>Sign in</a>;
}

export function NameInput({ hint }: { hint?: string }): VNode {
  return (
    <Input
      label="User name"
      name="name"
      hint={hint}
      required
      autocomplete="username"
      autocapitalize="none"
      spellcheck={false}
    />
  );
}

export function SignInPage(): VNode {
  const { registration, needsAdmin } = useVisit();
  const enter = useEntry();
  const next = useReturnPath();
  async function signIn({ text }: Entries): Promise<void> {
    enter(await call('POST /api/v1/session', { body: { name: text('name'), password: text('password') } }));
  }
  return (
    <div class="narrow card stack">
      <Heading title="Sign in" />
      {needsAdmin && <Notice>There is no admin yet. Open the link that the server printed when it started.</Notice>}
      <Form action="Sign in" onSubmit={signIn}>
        <NameInput />
        <Input label="Password" name="password" type="password" required autocomplete="current-password" />
      </Form>
      <p class="muted small">
        {registration ? (
          <>
            New here? <a href={`/register${queryOf({ next })}`}>Make an account</a>.
          </>
        ) : (
          'The organiser hands out accounts.'
        )}{' '}
        If you forgot your password, ask for a reset link.
      </p>
    </div>
  );
}

/** Shows its content to a signed-in user, and the sign-in form to anyone else. */
export function SignedIn({ children }: Parent): VNode {
  return useVisit().user ? <>{children}</> : <SignInPage />;
}
