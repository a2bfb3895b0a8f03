import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Clarification, Contest } from '../../server/api/index.js';
import { callApi } from '../data/request.js';
import { useSession } from '../data/session.js';
import { Checkbox, type FormValues, Form, Select, TextArea } from '../components/form.js';
import { Badge, Card, Empty, Loaded } from '../components/page.js';
import { Time } from '../components/time.js';
import { pickTitle, useReadingLanguage } from '../text/reading-language.js';
import { t } from '../i18n/translate.js';
import type { Inbox } from './inbox.js';

interface Props {
  readonly contest: Contest;
  readonly inbox: Inbox;
}

function formatProblem(problem: Contest['problems'][number], language: string): string {
  return `${problem.label}. ${pickTitle(problem, language)}`;
}

function StatusBadge({ item }: { item: Clarification }): VNode {
  if (item.question === null) return <Badge tone="info">{t('Announcement')}</Badge>;
  if (item.answer === null) return <Badge tone="warn">{t('Waiting for an answer')}</Badge>;
  return <Badge tone="plain">{item.public ? t('Answered to all') : t('Answered in private')}</Badge>;
}

function ClarificationCard({ contest, inbox, item }: Props & { item: Clarification }): VNode {
  const { isAdmin } = useSession();
  const [isEditing, setEditing] = useState(false);
  const [language] = useReadingLanguage();
  const problem = contest.problems.find(({ id }) => id === item.problem);
  async function answer({ text, has }: FormValues): Promise<void> {
    await callApi('PUT /api/v1/contests/:contest/clarifications/:id/answer', {
      params: { contest: contest.id, id: item.id },
      body: { text: text('text'), public: has('public') },
    });
    setEditing(false);
    inbox.all.reload();
  }
  return (
    <article class="card stack tight">
      <div class="row muted small">
        <StatusBadge item={item} />
        {problem && <span>{formatProblem(problem, language)}</span>}
        {item.asker && <span>{item.asker.displayName}</span>}
        <Time at={item.createdAt} />
        {isAdmin && item.question !== null && item.answer !== null && (
          <button class="quiet" aria-expanded={isEditing} onClick={() => setEditing(!isEditing)}>
            {t('Change the answer')}
          </button>
        )}
      </div>
      <p class="as-typed">{item.question ?? item.answer}</p>
      {item.question !== null && item.answer !== null && <p class="as-typed answer">{item.answer}</p>}
      {isAdmin && (item.answer === null || isEditing) && (
        <Form action={t('Send the answer')} onSubmit={answer}>
          <TextArea label={t('Answer')} name="text" required defaultValue={item.answer ?? ''} />
          <Checkbox name="public" defaultChecked={item.public}>
            {t('Show the question and the answer to all entrants')}
          </Checkbox>
        </Form>
      )}
    </article>
  );
}

/** The form for an entrant's question, or for an admin's announcement. */
function NewPost({ contest, inbox }: Props): VNode {
  const { isAdmin } = useSession();
  const [language] = useReadingLanguage();
  async function post({ text }: FormValues): Promise<void> {
    await callApi(`POST /api/v1/contests/:contest/${isAdmin ? 'announcements' : 'clarifications'}`, {
      params: { contest: contest.id },
      body: { problem: text('problem') || null, text: text('text') },
    });
    inbox.all.reload();
  }
  const problems = contest.problems.map((problem) => [problem.id, formatProblem(problem, language)] as const);
  return (
    <Card title={isAdmin ? t('Announce to all entrants') : t('Ask the organisers')}>
      <Form action={isAdmin ? t('Announce') : t('Ask')} onSubmit={post} clears>
        <Select label={t('About')} name="problem" options={[['', t('The contest in general')], ...problems]} />
        <TextArea label={isAdmin ? t('Announcement') : t('Question')} name="text" required />
      </Form>
    </Card>
  );
}

export function Clarifications({ contest, inbox }: Props): VNode {
  if (!inbox.isOpen) return <Empty>{t("Only this contest's entrants can read its clarifications.")}</Empty>;
  return (
    <div class="columns">
      <div class="stack">
        <Loaded from={inbox.all}>
          {(items) =>
            items.length === 0 ? (
              <Empty>{t('No announcements or questions yet.')}</Empty>
            ) : (
              items.map((item) => <ClarificationCard key={item.id} contest={contest} inbox={inbox} item={item} />)
            )
          }
        </Loaded>
      </div>
      <NewPost contest={contest} inbox={inbox} />
    </div>
  );
}
