import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Clarification, Contest } from '../../server/api/index.js';
import { call } from '../data/request.js';
import { useVisit } from '../data/session.js';
import { Check, type Entries, Form, Select, TextArea } from '../parts/form.js';
import { Badge, Card, Empty, Loaded } from '../parts/page.js';
import { Time } from '../parts/time.js';
import { titleOf, useReadingLanguage } from '../text/reading.js';
import type { Inbox } from './inbox.js';

interface Props {
  readonly contest: Contest;
  readonly inbox: Inbox;
}

function Kind({ item }: { item: Clarification }): VNode {
  if (item.question === null) return <Badge tone="info">Announcement</Badge>;
  if (item.answer === null) return <Badge tone="warn">Waiting for an answer</Badge>;
  return <Badge tone="plain">{item.public ? 'Answered to all' : 'Answered in private'}</Badge>;
}

function Item({ contest, inbox, item }: Props & { item: Clarification }): VNode {
  const { isAdmin } = useVisit();
  const [isEditing, setEditing] = useState(false);
  const label = contest.problems.find(({ id }) => id === item.problem)?.label;
  async function answer({ text, has }: Entries): Promise<void> {
    await call('PUT /api/v1/contests/:contest/clarifications/:id/answer', {
      params: { contest: contest.id, id: item.id },
      body: { text: text('text'), public: has('public') },
    });
    setEditing(false);
    inbox.all.reload();
  }
  return (
    <article class="card stack tight">
      <div class="row muted small">
        <Kind item={item} />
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
          <Check name="public" defaultChecked={item.public}>
            Show the question and the answer to all entrants
          </Check>
        </Form>
      )}
    </article>
  );
}

/** An entrant asks, and an admin announces. */
function NewPost({ contest, inbox }: Props): VNode {
  const { isAdmin } = useVisit();
  const [language] = useReadingLanguage();
  async function post({ text }: Entries): Promise<void> {
    await call(`POST /api/v1/contests/:contest/${isAdmin ? 'announcements' : 'clarifications'}`, {
      params: { contest: contest.id },
      body: { problem: text('problem') || null, text: text('text') },
    });
    inbox.all.reload();
  }
  const problems = contest.problems.map(
    (problem) => [problem.id, `${problem.label}. ${titleOf(problem, language)}`] as const,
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
              items.map((item) => <Item key={item.id} contest={contest} inbox={inbox} item={item} />)
            )
          }
        </Loaded>
      </div>
      <NewPost contest={contest} inbox={inbox} />
    </div>
  );
}
