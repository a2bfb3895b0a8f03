import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { useErrorBoundary, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Session } from '../server/api/index.js';
import { useLiveStream } from './data/live.js';
import { credentials, buildApiUrl } from './data/request.js';
import { type Resource, useResource } from './data/resource.js';
import { type SessionState, SessionContext } from './data/session.js';
import { Loaded, Notice } from './components/page.js';
import { Routes } from './routes.js';
import { TopBar } from './top-bar.js';

function Layout(): VNode {
  const { path } = useLocation();
  const isLost = useLiveStream(/^\/contests\/([^/]+)\/scoreboard$/.exec(path)?.[1]);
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
  return (
    <>
      <a class="skip" href="#content">
        Skip to the content
      </a>
      <TopBar />
      <main id="content" ref={main} tabIndex={-1}>
        {isLost && <Notice tone="warn">The connection to the server is lost. Trying again…</Notice>}
        {crash ? <Notice tone="bad">This page could not be shown. Reload it to try again.</Notice> : <Routes />}
      </main>
      <footer class="row muted small">
        <a href={buildApiUrl('GET /api/v1/openapi.json')} target="_blank">
          API
        </a>
        <a href="/licences.txt" target="_blank">
          Licences
        </a>
      </footer>
    </>
  );
}

function SessionProvider({ session, resource }: { session: Session; resource: Resource<Session> }): VNode {
  const languages = useResource('GET /api/v1/languages').value ?? [];
  const skewMs = useMemo(() => Date.parse(session.now) - Date.now(), [session.now]);
  const isAdmin = session.user?.role === 'admin';
  credentials.csrfToken = session.csrfToken ?? '';
  credentials.onAuthError = resource.reload;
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
      <Layout key={`${session.user?.name ?? ''}/${session.user?.role ?? ''}`} />
    </SessionContext.Provider>
  );
}

export function App(): VNode {
  // The session is refetched on each reconnection, since the account may have changed in another tab.
  const resource = useResource('GET /api/v1/session', {}, () => false);
  return <Loaded from={resource}>{(session) => <SessionProvider session={session} resource={resource} />}</Loaded>;
}
