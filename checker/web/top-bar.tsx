import type { VNode } from 'preact';
import { SignInLink } from './account/sign-in.js';
import { useQueue } from './admin/queue.js';
import { useSession } from './data/session.js';
import { Badge, Tab } from './components/page.js';
import { locale, switchLocale } from './i18n/locale.js';
import { useReadingLanguage } from './text/reading-language.js';
import { t } from './i18n/translate.js';

/** Each language is named in itself, so that someone who can't read the page finds their own. */
const OTHER_LANGUAGE = { en: { locale: 'zh', name: '简体中文' }, zh: { locale: 'en', name: 'English' } } as const;
const BRAND = 'Grundy';

function AdminTab(): VNode {
  const { judgeErrors = 0 } = useQueue().value ?? {};
  return (
    <Tab href="/admin" under="/admin/">
      {t('Admin')}
      {judgeErrors > 0 && <Badge tone="odd">{`${judgeErrors} JE`}</Badge>}
    </Tab>
  );
}

export function TopBar(): VNode {
  const { user, isAdmin } = useSession();
  const other = OTHER_LANGUAGE[locale];
  const [, setReadingLanguage] = useReadingLanguage();
  function switchLanguage(): void {
    setReadingLanguage(other.locale);
    switchLocale(other.locale);
  }
  return (
    <header class="top">
      <div>
        <a class="brand" href="/">
          {BRAND}
        </a>
        <nav class="tabs" aria-label={t('Site')}>
          <Tab href="/" under="/problems">
            {t('Problems')}
          </Tab>
          <Tab href="/contests" under="/contests/">
            {t('Contests')}
          </Tab>
          {user && (
            <Tab href="/submissions" under="/submissions/">
              {t('Submissions')}
            </Tab>
          )}
          {isAdmin && <AdminTab />}
        </nav>
        <div class="account">
          <button class="quiet" lang={other.locale} onClick={switchLanguage}>
            {other.name}
          </button>
          {user ? <a href="/account">{user.displayName}</a> : <SignInLink />}
        </div>
      </div>
    </header>
  );
}
