import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { Judging, Submission } from '../../server/api/index.js';
import { SignedIn } from '../account/sign-in.js';
import { buildPath } from '../data/paths.js';
import { callApi, buildQuery } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { useLanguageName, useSession } from '../data/session.js';
import { Code } from '../editor/code.js';
import { ActionButton } from '../components/action.js';
import { CopyButton } from '../components/text-block.js';
import { DescriptionList, Heading, Loaded, NotFound, Notice } from '../components/page.js';
import { Table } from '../components/table.js';
import { Time } from '../components/time.js';
import { t } from '../i18n/translate.js';
import { buildProblemPath, EditButton } from './edit.js';
import { Outcome, useLiveSubmission } from './outcome.js';
import { TestTables } from './tests.js';
import { useTitlePicker } from './title.js';
import { VerdictBadge } from './verdict.js';

function Judgings({ submission: { id, judgings } }: { submission: Submission }): VNode {
  const { isAdmin } = useSession();
  function renderName(judging: Judging): VNode | string {
    const label = judging.rejudge === null ? t('First judging') : t('Rejudge {id}', { id: judging.rejudge });
    const query = buildQuery({ judging: judging === judgings.at(-1) ? undefined : judging.id });
    return isAdmin ? <a href={buildPath('submissions', id) + query}>{label}</a> : label;
  }
  return (
    <Table
      label={t('Judgings')}
      rows={judgings.toReversed()}
      getKey={(judging) => judging.id}
      columns={[
        { title: t('Round'), cell: renderName },
        { title: t('When'), cell: ({ finishedAt }) => <Time at={finishedAt} /> },
        { title: t('Verdict'), cell: (judging) => <VerdictBadge of={judging} /> },
      ]}
    />
  );
}

function Details({ submission }: { submission: Submission }): VNode {
  const { id, user, problem, contest, language, source, latePenalty } = submission;
  const judging = Number(useLocation().query.judging);
  const earlier = useResource(
    'GET /api/v1/submissions/:id/judgings/:judging',
    judging ? { params: { id, judging } } : null,
  );
  const renderResults = (shown: Submission): VNode => (
    <>
      {judging > 0 && <Notice tone="warn">{t('This is an earlier judging, which no longer counts.')}</Notice>}
      <Outcome submission={shown} />
      {submission.judgings.length > 1 && <Judgings submission={submission} />}
      <TestTables submission={shown} />
    </>
  );
  return (
    <>
      <Heading title={t('Submission #{id}', { id })}>
        {submission.problemNames && <EditButton submission={submission} />}
        {useSession().isAdmin && (
          <ActionButton
            label={t('Rejudge')}
            run={() => callApi('POST /api/v1/rejudges', { body: { submission: id } })}
          />
        )}
      </Heading>
      <DescriptionList
        of={{
          [t('Problem')]: (
            <a href={buildProblemPath(problem, contest)}>{useTitlePicker()(problem, submission.problemNames)}</a>
          ),
          [t('Contest')]: contest !== null && <a href={buildPath('contests', contest)}>{submission.contestName}</a>,
          [t('By')]: user.displayName,
          [t('Language')]: useLanguageName()(language),
          [t('Submitted')]: <Time at={submission.submittedAt} dated />,
        }}
      />
      {latePenalty !== undefined && (
        <Notice tone="warn">
          {latePenalty > 0
            ? t('It was submitted late, so its mark is {percent}% less than the points below.', {
                percent: latePenalty,
              })
            : t('It was submitted late.')}
        </Notice>
      )}
      <div class="columns">
        <div class="stack">{judging ? <Loaded from={earlier}>{renderResults}</Loaded> : renderResults(submission)}</div>
        <section class="stack tight">
          <div class="row apart">
            <h2>{t('Source')}</h2>
            <CopyButton what={t('the source')} text={source} />
          </div>
          <Code text={source} language={language} />
        </section>
      </div>
    </>
  );
}

function LiveDetails({ id }: { id: number }): VNode {
  return <Loaded from={useLiveSubmission(id)}>{(submission) => <Details submission={submission} />}</Loaded>;
}

export function SubmissionPage({ id }: { id: string }): VNode {
  return <SignedIn>{/^\d+$/.test(id) ? <LiveDetails id={Number(id)} /> : <NotFound />}</SignedIn>;
}
