import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Clarification, Contest } from '../../server/api/index.js';
import { callApi } from '../data/request.js';
import { useSession } from '../data/session.js';
import { Checkbox, type FormValues, Form, Select, TextArea } from '../components/form.js';
import { Badge, Card, Empty, Loaded } from '../components/page.js';
import { Time } from '../components/time.js';
import { pickTitle, useReadingLanguage } from '../text/reading-language.js';
import type { Inbox } from './inbox.js';

interface Props {
  readonly contest: Contest;
  readonly inbox: Inbox;
}

function StatusBadge({ item }: { item: Clarification }): VNode {
  if (item.question === null) return <Badge tone="info">Announcement</Badge>;
  if (item.answer === null) return <Badge tone="warn">Waiting for an answer</Badge>;
  return <Badge tone="plain">{item.public ? 'Answered to all' : 'Answered in private'}</Badge>;
}

function ClarificationCard({ contest, inbox, item }: Props & { item: Clarification }): VNode {
  const { isAdmin } = useSession();
  const [isEditing, setEditing] = useState(false);
  const label = contest.problems.find(({ id }) => id === item.problem)?.label;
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
        {label && <span>Problem {label}</span>}
        {item.asker && <span>{item.asker.displayName}</span>}
        <Time at={item.createdAt} />
        {isAdmin && item.question !== null && item.answer !== null && (
          <button class="quiet" aria-expanded={isEditing} onClick={() => setEditing(!isEditing)}>
            Change the answer
          </button>
        )}
      </div>
      <p class="as-typed">{item.question ?? item.answer}</p>
      {item.question !== null && item.answer !== null && <p class="as-typed answer">{item.answer}</p>}
      {isAdmin && (item.answer === null || isEditing) && (
        <Form action="Send the answer" onSubmit={answer}>
          <TextArea label="Answer" name="text" required defaultValue={item.answer ?? ''} />
          <Checkbox name="public" defaultChecked={item.public}>
            Show the question and the answer to all entrants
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
  const problems = contest.problems.map(
    (problem) => [problem.id, `${problem.label}. ${pickTitle(problem, language)}`] as const,
  );
  return (
    <Card title={isAdmin ? 'Announce to all entrants' : 'Ask the organisers'}>
      <Form action={isAdmin ? 'Announce' : 'Ask'} onSubmit={post} clears>
        <Select label="About" name="problem" options={[['', 'The contest in general'], ...problems]} />
        <TextArea label={isAdmin ? 'Announcement' : 'Question'} name="text" required />
      </Form>
    </Card>
  );
}

export function Clarifications({ contest, inbox }: Props): VNode {
  if (!inbox.isOpen) return <Empty>Only this contest's entrants can read its clarifications.</Empty>;
  return (
    <div class="columns">
      <div class="stack">
        <Loaded from={inbox.all}>
          {(items) =>
            items.length === 0 ? (
              <Empty>No announcements or questions yet.</Empty>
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
