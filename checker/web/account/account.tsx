import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { useState } from 'preact/hooks';
import { callApi, buildApiUrl } from '../data/request.js';
import { useSession } from '../data/session.js';
import { ActionButton } from '../components/action.js';
import { TextBlock } from '../components/text-block.js';
import { type FormValues, Form, Input } from '../components/form.js';
import { capitalise } from '../components/format.js';
import { Card, DescriptionList, Heading } from '../components/page.js';
import { NewPasswordInput } from './new-account.js';
import { SignInPage } from './sign-in.js';

function TokenCard(): VNode {
  const [token, setToken] = useState<string>();
  return (
    <Card title="API token">
      <p class="muted">
        A script can use the{' '}
        <a href={buildApiUrl('GET /api/v1/openapi.json')} target="_blank">
          API
        </a>{' '}
        as you, by sending <code>Authorization: Bearer TOKEN</code>.
      </p>
      <TextBlock label="Your token, shown only now" text={token} />
      <div class="row">
        <ActionButton
          label="Make a new token"
          warning="Any token that you have now will stop working."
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
      <Heading title="Your account">
        <ActionButton label="Sign out" run={signOut} />
      </Heading>
      <DescriptionList of={{ 'User name': user.name, 'Display name': user.displayName, Role: capitalise(user.role) }} />
      <div class="columns">
        <Card title="Password">
          <Form
            action="Change the password"
            onSubmit={changePassword}
            clears
            done="Changed. Your other sessions have ended."
          >
            <Input label="Current password" name="current" type="password" required autocomplete="current-password" />
            <NewPasswordInput label="New password" />
          </Form>
        </Card>
        <TokenCard />
      </div>
    </>
  );
}
