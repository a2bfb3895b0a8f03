import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { useEffect, useErrorBoundary, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Session } from '../server/api/index.js';
import { useLiveStream } from './data/live.js';
import { useOutdated } from './data/outdated.js';
import { credentials, buildApiUrl } from './data/request.js';
import { type Resource, useResource } from './data/resource.js';
import { type SessionState, SessionContext } from './data/session.js';
import { capitalise } from './components/format.js';
import { Loaded, Notice } from './components/page.js';
import { UnreadBanner, UnreadProvider } from './contest/unread.js';
import { Routes } from './routes.js';
import { TopBar } from './top-bar.js';
import { t } from './i18n/translate.js';

/** Says when the page can't be trusted to be current. */
function ConnectionNotice(): VNode | null {
  const { path } = useLocation();
  const isLost = useLiveStream(/^\/contests\/([^/]+)\/scoreboard$/.exec(path)?.[1]);
  const outdated = useOutdated();
  if (isLost) return <Notice tone="warn">{t('The connection to the server is lost. Trying again…')}</Notice>;
  if (!outdated) return null;
  return (
    <Notice tone="warn">
      {t('Part of this page could not be updated. {reason}', { reason: capitalise(outdated.message) })}
    </Notice>
  );
}

/** `wasSignedOut` is set if a request was refused because the session had ended. */
function Layout({ wasSignedOut }: { wasSignedOut: boolean }): VNode {
  const { path } = useLocation();
  const [crash, recover] = useErrorBoundary(reportError) as [unknown, () => void];
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(path);
  useLayoutEffect(() => {
    if (shownPath.current === path) return;
    shownPath.current = path;
    recover();
    // Move the focus to the top of the new content, as a real page load would, for keyboard and screen reader users.
    if (!document.activeElement?.matches('[autofocus]')) main.current?.focus({ preventScroll: true });
  }, [path]);
  // Following the link would replace the URL's fragment, which holds the token of a setup or reset link.
  function skipToContent(event: Event): void {
    event.preventDefault();
    main.current?.focus();
  }
  return (
    <UnreadProvider>
      <a class="skip" href="#content" onClick={skipToContent}>
        {t('Skip to the content')}
      </a>
      <TopBar />
      <main id="content" ref={main} tabIndex={-1}>
        <UnreadBanner />
        <ConnectionNotice />
        {wasSignedOut && (
          <Notice tone="bad">
            {t('Your session has ended, so your last request was not carried out. Sign in, and try again.')}
          </Notice>
        )}
        {crash ? <Notice tone="bad">{t('This page could not be shown. Reload it to try again.')}</Notice> : <Routes />}
      </main>
      <footer class="row muted small">
        <a href={buildApiUrl('GET /api/v1/openapi.json')} target="_blank">
          {t('API')}
        </a>
        <a href="/licences.txt" target="_blank">
          {t('Licences')}
        </a>
      </footer>
    </UnreadProvider>
  );
}

function SessionProvider({ session, resource }: { session: Session; resource: Resource<Session> }): VNode {
  const languages = useResource('GET /api/v1/languages').value ?? [];
  const skewMs = useMemo(() => Date.parse(session.now) - Date.now(), [session.now]);
  const isAdmin = session.user?.role === 'admin';
  credentials.csrfToken = session.csrfToken ?? '';
  const [wasRefused, setRefused] = useState(false);
  credentials.onAuthError = (status, isWrite) => {
    if (status === 401 && isWrite && session.user) setRefused(true);
    resource.reload();
  };
  useEffect(() => {
    if (session.user) setRefused(false);
  }, [session.csrfToken]);
  const state: SessionState = {
    ...session,
    isAdmin,
    languages,
    skewMs,
    setSession: resource.set,
    reloadSession: resource.reload,
  };
  return (
    <SessionContext.Provider value={state}>
      {/* The key discards one account's data when another signs in. */}
      <Layout
        key={`${session.user?.name ?? ''}/${session.user?.role ?? ''}`}
        wasSignedOut={wasRefused && !session.user}
      />
    </SessionContext.Provider>
  );
}

export function App(): VNode {
  // The session is refetched on each reconnection, since the account may have changed in another tab.
  const resource = useResource('GET /api/v1/session', {}, () => false);
  return <Loaded from={resource}>{(session) => <SessionProvider session={session} resource={resource} />}</Loaded>;
}
