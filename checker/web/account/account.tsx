import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { useState } from 'preact/hooks';
import { call, urlOf } from '../data/request.js';
import { useVisit } from '../data/session.js';
import { Action } from '../parts/action.js';
import { Block } from '../parts/block.js';
import { type Entries, Form, Input } from '../parts/form.js';
import { capitalised } from '../parts/format.js';
import { Card, Facts, Heading } from '../parts/page.js';
import { NewPasswordInput } from './new-account.js';
import { SignInPage } from './sign-in.js';

function TokenCard(): VNode {
  const [token, setToken] = useState<string>();
  return (
    <Card title="API token">
      <p class="muted">
        A script can use the{' '}
        <a href={urlOf('GET /api/v1/openapi.json')} target="_blank">
          API
        </a>{' '}
        as you, by sending <code>Authorization: Bearer TOKEN</code>.
      </p>
      <Block label="Your token, shown only now" text={token} />
      <div class="row">
        <Action
          label="Make a new token"
          warning="Any token that you have now will stop working."
          run={async () => setToken((await call('POST /api/v1/account/token')).token)}
        />
      </div>
    </Card>
  );
}

export function AccountPage(): VNode {
  const { user, setSession } = useVisit();
  const { route } = useLocation();
  if (!user) return <SignInPage />;
  async function changePassword({ text }: Entries): Promise<void> {
    const body = { current: text('current'), password: text('password') };
    setSession(await call('PUT /api/v1/account/password', { body }));
  }
  async function signOut(): Promise<void> {
    await call('DELETE /api/v1/session');
    setSession(await call('GET /api/v1/session'));
    route('/');
  }
  return (
    <>
      <Heading title="Your account">
        <Action label="Sign out" run={signOut} />
      </Heading>
      <Facts of={{ 'User name': user.name, 'Display name': user.displayName, Role: capitalised(user.role) }} />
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
