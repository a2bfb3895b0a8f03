import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { Language, Session } from '../../server/api/index.js';

export interface SessionState extends Session {
  readonly isAdmin: boolean;
  readonly languages: readonly Language[];
  /** How far the server's clock is ahead of this machine's. */
  readonly skewMs: number;
  readonly setSession: (session: Session) => void;
  readonly reloadSession: () => void;
}

export const SessionContext = createContext<SessionState | undefined>(undefined);

export function useSession(): SessionState {
  return useContext(SessionContext) as SessionState;
}

export function useLanguageName(): (id: string) => string {
  const { languages } = useSession();
  return (id) => languages.find((language) => language.id === id)?.name ?? id;
}

/** The server's time, updated every second. */
export function useServerTime(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return now + useSession().skewMs;
}
