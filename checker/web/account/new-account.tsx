/** The pages on which somebody chooses a password. */
import type { VNode } from 'preact';
import type { Sent } from '../../server/api/index.js';
import { call } from '../data/request.js';
import { useVisit } from '../data/session.js';
import { type Entries, Form, Input } from '../parts/form.js';
import { Heading } from '../parts/page.js';
import { NameInput, SignInLink, useEntry } from './sign-in.js';

export function NewPasswordInput({ label }: { label: string }): VNode {
  return (
    <Input
      label={label}
      hint="At least 8 characters."
      name="password"
      type="password"
      required
      minLength={8}
      autocomplete="new-password"
    />
  );
}

function AccountFields(): VNode {
  return (
    <>
      <NameInput hint="Letters and digits, with no spaces." />
      <Input label="Display name" name="displayName" hint="Optional. Scoreboards show it." autocomplete="name" />
      <NewPasswordInput label="Password" />
    </>
  );
}

function accountOf({ text }: Entries): Sent<'POST /api/v1/registrations', 'body'> {
  return { name: text('name'), displayName: text('displayName').trim() || undefined, password: text('password') };
}

/** A one-time link has its token after the #, which no log and no referrer holds. */
function linkToken(): string {
  return location.hash.slice(1);
}

export function RegisterPage(): VNode {
  const enter = useEntry();
  async function register(entries: Entries): Promise<void> {
    enter(await call('POST /api/v1/registrations', { body: accountOf(entries) }));
  }
  return (
    <div class="narrow card stack">
      <Heading title="Make an account" />
      {useVisit().registration ? (
        <Form action="Make the account" onSubmit={register}>
          <AccountFields />
        </Form>
      ) : (
        <p>Registration is closed. Ask the organiser for an account.</p>
      )}
    </div>
  );
}

export function SetupPage(): VNode {
  const enter = useEntry();
  async function setUp(entries: Entries): Promise<void> {
    enter(await call('POST /api/v1/setup', { body: { ...accountOf(entries), token: linkToken() } }));
  }
  return (
    <div class="narrow card stack">
      <Heading title="Welcome to Grundy" />
      {useVisit().needsAdmin ? (
        <Form action="Make the admin" onSubmit={setUp}>
          <p class="muted">Make the admin's account, which runs contests and adds everyone else.</p>
          <AccountFields />
        </Form>
      ) : (
        <p>
          This judge has its admin already. <SignInLink />
        </p>
      )}
    </div>
  );
}

export function ResetPage(): VNode {
  const enter = useEntry();
  async function reset({ text }: Entries): Promise<void> {
    enter(await call('POST /api/v1/password-resets', { body: { token: linkToken(), password: text('password') } }));
  }
  return (
    <div class="narrow card stack">
      <Heading title="Choose a new password" />
      <Form action="Set the password" onSubmit={reset}>
        <NewPasswordInput label="New password" />
      </Form>
    </div>
  );
}
