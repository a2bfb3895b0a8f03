import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { Judging, Submission } from '../../server/api/index.js';
import { SignedIn } from '../account/sign-in.js';
import { pathOf } from '../data/paths.js';
import { call, queryOf } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { useLanguageName, useVisit } from '../data/session.js';
import { Code } from '../editor/code.js';
import { Action } from '../parts/action.js';
import { CopyButton } from '../parts/block.js';
import { Facts, Heading, Loaded, NotFound, Notice } from '../parts/page.js';
import { Table } from '../parts/table.js';
import { Time } from '../parts/time.js';
import { Outcome, useLiveSubmission } from './outcome.js';
import { TestTables } from './tests.js';
import { VerdictBadge } from './verdict.js';

function Judgings({ submission: { id, judgings } }: { submission: Submission }): VNode {
  const { isAdmin } = useVisit();
  function name(judging: Judging): VNode | string {
    const words = judging.rejudge === null ? 'First judging' : `Rejudge ${judging.rejudge}`;
    const query = queryOf({ judging: judging === judgings.at(-1) ? undefined : judging.id });
    return isAdmin ? <a href={pathOf('submissions', id) + query}>{words}</a> : words;
  }
  return (
    <Table
      label="Judgings"
      rows={judgings.toReversed()}
      keyOf={(judging) => judging.id}
      columns={[
        { title: 'Judging', cell: name },
        { title: 'When', cell: ({ finishedAt }) => <Time at={finishedAt} /> },
        { title: 'Verdict', cell: (judging) => <VerdictBadge of={judging} /> },
      ]}
    />
  );
}

function Details({ submission }: { submission: Submission }): VNode {
  const { id, user, problem, contest, language, source } = submission;
  const judging = Number(useLocation().query.judging);
  const earlier = useResource(
    'GET /api/v1/submissions/:id/judgings/:judging',
    judging ? { params: { id, judging } } : null,
  );
  const results = (shown: Submission): VNode => (
    <>
      {judging > 0 && <Notice tone="warn">This is an earlier judging, which no longer counts.</Notice>}
      <Outcome submission={shown} />
      {submission.judgings.length > 1 && <Judgings submission={submission} />}
      <TestTables submission={shown} />
    </>
  );
  return (
    <>
      <Heading title={`Submission #${id}`}>
        {useVisit().isAdmin && (
          <Action label="Rejudge" run={() => call('POST /api/v1/rejudges', { body: { submission: id } })} />
        )}
      </Heading>
      <Facts
        of={{
          Problem: (
            <a href={contest === null ? pathOf('problems', problem) : pathOf('contests', contest, 'problems', problem)}>
              {problem}
            </a>
          ),
          Contest: contest !== null && <a href={pathOf('contests', contest)}>{contest}</a>,
          By: user.displayName,
          Language: useLanguageName()(language),
          Submitted: <Time at={submission.submittedAt} dated />,
        }}
      />
      <div class="columns">
        <div class="stack">{judging ? <Loaded from={earlier}>{results}</Loaded> : results(submission)}</div>
        <section class="stack tight">
          <div class="row apart">
            <h2>Source</h2>
            <CopyButton what="the source" text={source} />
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
