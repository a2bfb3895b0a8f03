import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { Submission } from '../../server/api/index.js';
import { ActionButton } from '../components/action.js';
import { buildPath } from '../data/paths.js';
import { callApi } from '../data/request.js';
import { useStoragePrefix } from '../data/storage.js';
import { DraftStore, normaliseLineEnds } from '../editor/draft-store.js';
import { t } from '../i18n/translate.js';

export function buildProblemPath(problem: string, contest: string | null): string {
  return contest === null ? buildPath('problems', problem) : buildPath('contests', contest, 'problems', problem);
}

/** Opens a submission in the editor where its problem can be submitted now. The draft that it replaces is kept. */
export function EditButton({ submission: { problem, contest, language, source } }: { submission: Submission }): VNode {
  const { route } = useLocation();
  const store = new DraftStore(useStoragePrefix(), problem);
  async function edit(): Promise<void> {
    const { contests } = await callApi('GET /api/v1/problems/:problem', { params: { problem } });
    const previous = store.loadInitial();
    if (!store.save(previous, { source: normaliseLineEnds(source), language }, true)) {
      // The tab's draft is written first, so it has to be put back.
      store.save(previous, previous, false);
      throw new Error(t('This browser has no room for another draft. Copy the source instead.'));
    }
    route(buildProblemPath(problem, contests.find((id) => id === contest) ?? contests[0] ?? null));
  }
  return <ActionButton label={t('Edit')} run={edit} />;
}
