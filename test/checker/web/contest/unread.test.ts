import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { checkAccessibility, fill, follow, press, see, withChromium } from '../../../support/browser.js';
import { plan } from '../../server/fixtures.js';
import { withSite } from '../site.js';

const site = withSite();
const { visit } = withChromium();

const bannerOf = (page: Page) => page.getByRole('region', { name: 'Unread' });

test('announcements and answers reach every page, and stay in view until they are read', async () => {
  const ada = await visit(`${site.url}/problems/nim-duel`, await site.signedIn('ada'));
  await site.admin.post('contests', plan('spring', { name: 'Spring round', problems: ['nim'] }));
  await site.admin.post('contests/spring/announcements', { problem: 'nim', text: 'Piles may be <b>empty</b>.' });
  await site.admin.post('contests/spring/announcements', { text: 'Lunch is at noon.' });
  await see(bannerOf(ada), 'Announcement: Lunch is at noon.');
  const aboutNim = bannerOf(ada).getByRole('listitem').filter({ hasText: 'Piles may be <b>empty</b>.' });
  await see(aboutNim, 'Spring round · A. Nim');
  await checkAccessibility(ada, 'unread');
  await ada.setViewportSize({ width: 375, height: 600 });
  await ada.getByRole('link', { name: 'Licences' }).scrollIntoViewIfNeeded();
  expect((await bannerOf(ada).boundingBox())?.y).toBeGreaterThanOrEqual(0);

  // Another browser has the same state, and follows what is read in the first.
  const other = await visit(`${site.url}/account`, { ...(await site.signedIn('ada')), locale: 'zh-CN' });
  await see(other, 'Spring round · A. 尼姆游戏');
  await checkAccessibility(other, 'unread-chinese');
  await press(aboutNim, 'Mark as read');
  await other.getByText('Piles may be').waitFor({ state: 'detached' });
  await follow(ada, 'Read all');
  await other.getByText('Lunch is at noon.').waitFor({ state: 'detached' });

  const admin = await visit(`${site.url}/submissions`, await site.signedIn('admin'));
  await fill(ada, { Question: 'Is there coffee?' });
  await press(ada, 'Ask');
  await see(bannerOf(admin), 'Question: Is there coffee?');
  await follow(ada, 'Grundy');
  await follow(admin, 'Answer it');
  await fill(admin, { Answer: 'Only tea.' });
  await press(admin, 'Send the answer');
  await see(bannerOf(ada), 'Answer: Only tea.');
  expect(await bannerOf(ada).getByRole('listitem').count()).toBe(1);
});
