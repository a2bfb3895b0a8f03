import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { Session } from '../../server/api/index.js';
import { callApi, buildQuery } from '../data/request.js';
import { useSession } from '../data/session.js';
import { type FormValues, Form, Input } from '../components/form.js';
import { Heading, Notice, type WithChildren } from '../components/page.js';
import { rich, t } from '../i18n/translate.js';

const AUTH_PATHS = ['/sign-in', '/register', '/setup', '/reset'];

/** The page to return to after signing in. It is always a path on this site. */
function useReturnPath(): string {
  const { path, url, query } = useLocation();
  const wanted = AUTH_PATHS.includes(path) ? (query.next ?? '/') : url;
  return /^\/(?![/\\])\S*$/.test(wanted) ? wanted : '/';
}

/** Returns a function that stores a new session and navigates to the page that the user wanted. */
export function useStartSession(): (session: Session) => void {
  const { route } = useLocation();
  const { setSession } = useSession();
  const next = useReturnPath();
  return (session) => {
    route(next, true);
    setSession(session);
  };
}

export function SignInLink(): VNode {
  return <a href={`/sign-in${buildQuery({ next: useReturnPath() })}`}>{t('Sign in')}</a>;
}

export function NameInput({ hint }: { hint?: string }): VNode {
  return (
    <Input
      label={t('User name')}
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
  const { registration, needsAdmin } = useSession();
  const startSession = useStartSession();
  const next = useReturnPath();
  async function signIn({ text }: FormValues): Promise<void> {
    startSession(await callApi('POST /api/v1/session', { body: { name: text('name'), password: text('password') } }));
  }
  return (
    <div class="narrow card stack">
      <Heading title={t('Sign in')} />
      {needsAdmin && (
        <Notice>{t('There is no admin yet. Open the link that the server printed when it started.')}</Notice>
      )}
      <Form action={t('Sign in')} onSubmit={signIn}>
        <NameInput />
        <Input label={t('Password')} name="password" type="password" required autocomplete="current-password" />
      </Form>
      <p class="muted small">
        {registration
          ? rich('New here? <link>Make an account</link>.', {
              link: (text) => <a href={`/register${buildQuery({ next })}`}>{text}</a>,
            })
          : t('The organiser hands out accounts.')}{' '}
        {t('If you forgot your password, ask for a reset link.')}
      </p>
    </div>
  );
}

/** Shows its content to a signed-in user, and the sign-in form to anyone else. */
export function SignedIn({ children }: WithChildren): VNode {
  return useSession().user ? <>{children}</> : <SignInPage />;
}
