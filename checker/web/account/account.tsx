import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { useState } from 'preact/hooks';
import { callApi, buildApiUrl } from '../data/request.js';
import { useSession } from '../data/session.js';
import { ActionButton } from '../components/action.js';
import { TextBlock } from '../components/text-block.js';
import { type FormValues, Form, Input } from '../components/form.js';
import { Card, DescriptionList, Heading } from '../components/page.js';
import { rich, t } from '../i18n/translate.js';
import { NewPasswordInput } from './new-account.js';
import { SignInPage } from './sign-in.js';

const AUTHORIZATION_HEADER = 'Authorization: Bearer TOKEN';

function TokenCard(): VNode {
  const [token, setToken] = useState<string>();
  return (
    <Card title={t('API token')}>
      <p class="muted">
        {rich('A script can use the <link>API</link> as you, by sending {header}.', {
          link: (text) => (
            <a href={buildApiUrl('GET /api/v1/openapi.json')} target="_blank">
              {text}
            </a>
          ),
          header: <code>{AUTHORIZATION_HEADER}</code>,
        })}
      </p>
      <TextBlock label={t('Your token, shown only now')} text={token} />
      <div class="row">
        <ActionButton
          label={t('Make a new token')}
          warning={t('Any token that you have now will stop working.')}
          run={async () => setToken((await callApi('POST /api/v1/account/token')).token)}
        />
      </div>
    </Card>
  );
}

export function AccountPage(): VNode {
  const { user, setSession } = useSession();
  const { route } = useLocation();
  if (!user) return <SignInPage />;
  async function changePassword({ text }: FormValues): Promise<void> {
    const body = { current: text('current'), password: text('password') };
    setSession(await callApi('PUT /api/v1/account/password', { body }));
  }
  async function signOut(): Promise<void> {
    await callApi('DELETE /api/v1/session');
    setSession(await callApi('GET /api/v1/session'));
    route('/');
  }
  return (
    <>
      <Heading title={t('Your account')}>
        <ActionButton label={t('Sign out')} run={signOut} />
      </Heading>
      <DescriptionList
        of={{
          [t('User name')]: user.name,
          [t('Display name')]: user.displayName,
          [t('Role')]: user.role === 'admin' ? t('Admin') : t('Contestant'),
        }}
      />
      <div class="columns">
        <Card title={t('Password')}>
          <Form
            action={t('Change the password')}
            onSubmit={changePassword}
            clears
            done={t('Changed. Your other sessions have ended.')}
          >
            <Input
              label={t('Current password')}
              name="current"
              type="password"
              required
              autocomplete="current-password"
            />
            <NewPasswordInput label={t('New password')} />
          </Form>
        </Card>
        <TokenCard />
      </div>
    </>
  );
}
