/** Announcements, answers and questions that wait for the user, on every page. */
import { createContext, type VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { useContext } from 'preact/hooks';
import type { Clarification, UnreadClarification } from '../../server/api/index.js';
import { ActionButton } from '../components/action.js';
import type { WithChildren } from '../components/page.js';
import { Time } from '../components/time.js';
import { buildPath } from '../data/paths.js';
import { callApi } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { useSession } from '../data/session.js';
import { useTitlePicker } from '../submission/title.js';
import { t } from '../i18n/translate.js';

interface Unread {
  readonly items: readonly UnreadClarification[];
  readonly markRead: (items: readonly Clarification[]) => Promise<void>;
}

const NONE: Unread['items'] = [];
const UnreadContext = createContext<Unread | undefined>(undefined);

export function useUnread(): Unread {
  return useContext(UnreadContext) as Unread;
}

export function UnreadProvider({ children }: WithChildren): VNode {
  const { value: items = NONE, reload } = useResource(
    'GET /api/v1/unread-clarifications',
    useSession().user ? {} : null,
    ({ type }) => type === 'clarification' || type === 'contest',
  );
  async function markRead(read: readonly Clarification[]): Promise<void> {
    const clarifications = read.map(({ id, answeredAt }) => ({ id, answeredAt }));
    await callApi('POST /api/v1/clarification-reads', { body: { clarifications } });
    reload();
  }
  return <UnreadContext.Provider value={{ items, markRead }}>{children}</UnreadContext.Provider>;
}

function buildTabPath({ contest }: UnreadClarification): string {
  return buildPath('contests', contest.id, 'clarifications');
}

function UnreadText({ label, text }: { label: string; text: string | null }): VNode | null {
  return text === null ? null : (
    <p class="as-typed">
      <strong>{label}</strong> {text}
    </p>
  );
}

function UnreadItem({ item }: { item: UnreadClarification }): VNode {
  const { markRead } = useUnread();
  const getTitle = useTitlePicker();
  const { contest, problem, problemLabel, problemNames, question, answer, asker } = item;
  const title = problem !== null && getTitle(problem, problemNames);
  const about = title && problemLabel ? `${problemLabel}. ${title}` : title;
  return (
    <li>
      <div>
        <p class="small">
          {[contest.name, about, answer === null && asker?.displayName].filter(Boolean).join(' · ')} ·{' '}
          <Time at={item.answeredAt ?? item.createdAt} />
        </p>
        <UnreadText label={t('Question:')} text={question} />
        <UnreadText label={question === null ? t('Announcement:') : t('Answer:')} text={answer} />
      </div>
      <div class="row">
        <a href={buildTabPath(item)}>{answer === null ? t('Answer it') : t('Read all')}</a>
        <ActionButton label={t('Mark as read')} run={() => markRead([item])} />
      </div>
    </li>
  );
}

/** It sticks to the top of the window. A contest's Clarifications tab shows that contest's items itself. */
export function UnreadBanner(): VNode {
  const { path } = useLocation();
  const { items, markRead } = useUnread();
  const shown = items.filter((item) => buildTabPath(item) !== path);
  // The live region exists while it is empty, or screen readers would not announce the first item.
  return (
    <div class="unread" aria-live="polite">
      {shown.length > 0 && (
        <section class="notice warn" aria-label={t('Unread')} tabIndex={0}>
          {shown.length > 1 && (
            <div class="row apart">
              <strong>{t('{count} unread', { count: shown.length })}</strong>
              <ActionButton label={t('Mark all as read')} run={() => markRead(shown)} />
            </div>
          )}
          <ul>
            {shown.map((item) => (
              <UnreadItem key={item.id} item={item} />
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}
