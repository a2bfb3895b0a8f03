import type { VNode } from 'preact';
import { Route, Router } from 'preact-iso/router';
import { AccountPage } from './account/account.js';
import { RegisterPage, ResetPage, SetupPage } from './account/new-account.js';
import { SignInPage } from './account/sign-in.js';
import { AdminPage } from './admin/admin.js';
import { ContestPage } from './contest/contest.js';
import { ContestsPage } from './contest/list.js';
import { NotFound } from './components/page.js';
import { HomePage } from './home.js';
import { PracticePage } from './problem/problem.js';
import { SubmissionsPage } from './submission/list.js';
import { SubmissionPage } from './submission/submission.js';

export function Routes(): VNode {
  return (
    <Router>
      <Route path="/" component={HomePage} />
      <Route path="/problems" component={HomePage} />
      <Route path="/problems/:id" component={PracticePage} />
      <Route path="/contests" component={ContestsPage} />
      <Route path="/contests/:id/:tab?/:label?" component={ContestPage} />
      <Route path="/submissions" component={SubmissionsPage} />
      <Route path="/submissions/:id" component={SubmissionPage} />
      <Route path="/admin/:tab?/:id?" component={AdminPage} />
      <Route path="/account" component={AccountPage} />
      <Route path="/sign-in" component={SignInPage} />
      <Route path="/register" component={RegisterPage} />
      <Route path="/setup" component={SetupPage} />
      <Route path="/reset" component={ResetPage} />
      <Route default component={NotFound} />
    </Router>
  );
}
