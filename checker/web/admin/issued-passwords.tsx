import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Reply } from '../../server/api/index.js';
import { useSession } from '../data/session.js';
import { Notice } from '../components/page.js';
import { rich, t } from '../i18n/translate.js';

export interface IssuedPasswords extends Reply<'POST /api/v1/password-issues'> {
  /** These are set after an import. */
  readonly groups?: readonly string[];
  readonly ignoredColumns?: readonly string[];
}

/** Module state, so that the passwords survive navigating to another page. They are never written to storage. */
let remembered = { session: '', batches: [] as readonly IssuedPasswords[] };

export function useIssuedPasswords(): [readonly IssuedPasswords[], (batch: IssuedPasswords) => void] {
  const session = useSession().csrfToken ?? '';
  if (remembered.session !== session) remembered = { session, batches: [] };
  const [, setShown] = useState(remembered.batches);
  return [remembered.batches, (batch) => setShown((remembered.batches = [...remembered.batches, batch]))];
}

export function IssuedPasswordsNotice({ users, csv, groups, ignoredColumns = [] }: IssuedPasswords): VNode {
  const url = useMemo(() => URL.createObjectURL(new Blob([csv], { type: 'text/csv' })), [csv]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  const count = users.length;
  const renderLink = (text: ComponentChildren): VNode => (
    <a href={url} download="accounts.csv">
      {text}
    </a>
  );
  return (
    <Notice tone={ignoredColumns.length > 0 ? 'warn' : 'good'}>
      {groups
        ? t('Made {count, plural, one {# account} other {# accounts}}.', { count })
        : t('Issued new passwords for {count, plural, one {# account} other {# accounts}}.', { count })}{' '}
      {count > 0 &&
        rich(
          '<link>Save their passwords</link> before you reload or close this page. If they are lost, select the accounts below and issue new ones.',
          { link: renderLink },
        )}{' '}
      {groups && groups.length > 0 && t('Their groups: {names}.', { names: groups.join(', ') })}{' '}
      {ignoredColumns.length > 0 && t('These columns were ignored: {titles}.', { titles: ignoredColumns.join(', ') })}
    </Notice>
  );
}
