import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { pluralize } from '../../report/text.js';
import type { Reply } from '../../server/api/index.js';
import { useVisit } from '../data/session.js';
import { Notice } from '../parts/page.js';

export interface HandOut extends Reply<'POST /api/v1/password-issues'> {
  /** What was done to the accounts. */
  readonly verb: 'Made' | 'Issued new passwords for';
  readonly ignoredColumns?: readonly string[];
}

/** Outside any component, so that the passwords outlast a visit to another page. They are never stored. */
let kept = { session: '', handOuts: [] as readonly HandOut[] };

export function useHandOuts(): [readonly HandOut[], (made: HandOut) => void] {
  const session = useVisit().csrfToken ?? '';
  if (kept.session !== session) kept = { session, handOuts: [] };
  const [, setShown] = useState(kept.handOuts);
  return [kept.handOuts, (made) => setShown((kept.handOuts = [...kept.handOuts, made]))];
}

export function HandOutNotice({ verb, users, csv, ignoredColumns = [] }: HandOut): VNode {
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
