/** The pages on which a user chooses a password: registration, first setup and password reset. */
import type { VNode } from 'preact';
import type { RequestInput } from '../../server/api/index.js';
import { callApi } from '../data/request.js';
import { useSession } from '../data/session.js';
import { type FormValues, Form, Input } from '../components/form.js';
import { Heading } from '../components/page.js';
import { t } from '../i18n/translate.js';
import { NameInput, SignInLink, useStartSession } from './sign-in.js';

export function NewPasswordInput({ label }: { label: string }): VNode {
  return (
    <Input
      label={label}
      hint={t('At least 8 characters.')}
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
      <NameInput hint={t('Letters and digits, with no spaces.')} />
      <Input
        label={t('Display name')}
        name="displayName"
        hint={t('Optional. Scoreboards show it.')}
        autocomplete="name"
      />
      <NewPasswordInput label={t('Password')} />
    </>
  );
}

function readAccount({ text }: FormValues): RequestInput<'POST /api/v1/registrations', 'body'> {
  return { name: text('name'), displayName: text('displayName').trim() || undefined, password: text('password') };
}

/** A one-time link keeps its token in the URL fragment, which appears in neither logs nor Referer headers. */
function readLinkToken(): string {
  return location.hash.slice(1);
}

export function RegisterPage(): VNode {
  const startSession = useStartSession();
  async function register(entries: FormValues): Promise<void> {
    startSession(await callApi('POST /api/v1/registrations', { body: readAccount(entries) }));
  }
  return (
    <div class="narrow card stack">
      <Heading title={t('Make an account')} />
      {useSession().registration ? (
        <Form action={t('Make the account')} onSubmit={register}>
          <AccountFields />
        </Form>
      ) : (
        <p>{t('Registration is closed. Ask the organiser for an account.')}</p>
      )}
    </div>
  );
}

export function SetupPage(): VNode {
  const startSession = useStartSession();
  async function setUp(entries: FormValues): Promise<void> {
    startSession(await callApi('POST /api/v1/setup', { body: { ...readAccount(entries), token: readLinkToken() } }));
  }
  return (
    <div class="narrow card stack">
      <Heading title={t('Welcome to Grundy')} />
      {useSession().needsAdmin ? (
        <Form action={t('Make the admin')} onSubmit={setUp}>
          <p class="muted">{t("Make the admin's account, which runs contests and adds everyone else.")}</p>
          <AccountFields />
        </Form>
      ) : (
        <p>
          {t('This judge has its admin already.')} <SignInLink />
        </p>
      )}
    </div>
  );
}

export function ResetPage(): VNode {
  const startSession = useStartSession();
  async function reset({ text }: FormValues): Promise<void> {
    startSession(
      await callApi('POST /api/v1/password-resets', { body: { token: readLinkToken(), password: text('password') } }),
    );
  }
  return (
    <div class="narrow card stack">
      <Heading title={t('Choose a new password')} />
      <Form action={t('Set the password')} onSubmit={reset}>
        <NewPasswordInput label={t('New password')} />
      </Form>
    </div>
  );
}
