import { useEffect } from 'preact/hooks';
import type { Clarification, Contest } from '../../server/api/index.js';
import { type Resource, useResource } from '../data/resource.js';
import { useSession } from '../data/session.js';
import { useLocalStorage } from '../data/storage.js';

export interface Inbox {
  /** Whether the user may read the contest's clarifications. */
  readonly isOpen: boolean;
  readonly all: Resource<Clarification[]>;
  /** For an admin, the unanswered questions. For an entrant, the answers and announcements not yet seen. */
  readonly unread: readonly Clarification[];
}

export function useInbox({ id, mayEnter }: Contest, isBeingRead: boolean): Inbox {
  const { user, isAdmin } = useSession();
  const isOpen = user !== null && (mayEnter || isAdmin);
  const all = useResource(
    'GET /api/v1/contests/:contest/clarifications',
    isOpen ? { params: { contest: id } } : null,
    (event) => event.type === 'clarification' && event.contest === id,
  );
  const [seenUntil = '0', setSeenUntil] = useLocalStorage(`clarifications-seen/${id}`);
  const getAnswerTime = ({ answeredAt }: Clarification): number => (answeredAt === null ? 0 : Date.parse(answeredAt));
  const items = all.value ?? [];
  const latest = Math.max(Number(seenUntil), ...items.map(getAnswerTime));
  useEffect(() => {
    if (isBeingRead) setSeenUntil(String(latest));
  }, [isBeingRead, latest]);
  const unread = items.filter((item) =>
    isAdmin ? item.answer === null : !isBeingRead && getAnswerTime(item) > Number(seenUntil),
  );
  return { isOpen, all, unread };
}
