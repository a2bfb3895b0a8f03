import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { pluralize } from '../../report/text.js';
import type { Reply } from '../../server/api/index.js';
import { useSession } from '../data/session.js';
import { Notice } from '../components/page.js';

export interface IssuedPasswords extends Reply<'POST /api/v1/password-issues'> {
  /** What was done to the accounts. */
  readonly verb: 'Made' | 'Issued new passwords for';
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

export function IssuedPasswordsNotice({ verb, users, csv, ignoredColumns = [] }: IssuedPasswords): VNode {
  const url = useMemo(() => URL.createObjectURL(new Blob([csv], { type: 'text/csv' })), [csv]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return (
    <Notice tone={ignoredColumns.length > 0 ? 'warn' : 'good'}>
      {verb} {pluralize(users.length, 'account')}.{' '}
      <a href={url} download="accounts.csv">
        Save their passwords
      </a>{' '}
      before you reload or close this page. If they are lost, select the accounts below and issue new ones.
      {ignoredColumns.length > 0 && ` These columns were ignored: ${ignoredColumns.join(', ')}.`}
    </Notice>
  );
}
