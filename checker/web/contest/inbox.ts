import { useEffect } from 'preact/hooks';
import type { Clarification, Contest } from '../../server/api/index.js';
import { type Resource, useResource } from '../data/resource.js';
import { useSession } from '../data/session.js';
import { useUnread } from './unread.js';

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
    // The start of the contest reveals those that are about a problem.
    (event) => (event.type === 'clarification' || event.type === 'contest') && event.contest === id,
  );
  const { items, markRead } = useUnread();
  const unread = items.filter(({ contest }) => contest.id === id);
  useEffect(() => {
    if (!isBeingRead || isAdmin || document.hidden) return;
    // Only the versions that are on the page have been read. After a failure they stay unread, which loses nothing.
    const shown = unread.filter((item) =>
      all.value?.some((each) => each.id === item.id && each.answeredAt === item.answeredAt),
    );
    if (shown.length > 0) markRead(shown).catch(() => undefined);
  }, [isBeingRead, items, all.value]);
  return { isOpen, all, unread: isAdmin ? (all.value ?? []).filter(({ answer }) => answer === null) : unread };
}
