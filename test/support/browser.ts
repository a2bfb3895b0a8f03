import { mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeEach, expect } from 'vitest';
import { findProgram } from '../../checker/base/find-program.js';
import { skipBecause } from './grundy.js';

// Only a guard against a hang: a verdict may wait for a cold compiler on a loaded machine.
const TIMEOUT_MS = 120_000;
// Prefer the headless shell, which draws no browser window for each context.
const BROWSERS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
const FLAGS = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map((name) => `--disable-${name}`);
const AXE_SOURCE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 375, height: 740 };
const VISITOR = { viewport: DESKTOP, locale: 'en-GB', timezoneId: 'UTC', reducedMotion: 'reduce' } as const;

/** Gives a test file a Chromium. A test fails if any page logs an error, violates the CSP or calls another host. */
export function withChromium() {
  const executablePath = BROWSERS.map(findProgram).find(Boolean);
  const errors: string[] = [];
  let browser: Promise<Browser> | undefined;

  beforeEach((context) => {
    if (!executablePath) skipBecause(context, 'chromium is not on PATH');
  });
  afterEach(() => expect(errors.length, errors.splice(0).join('\n')).toBe(0));
  // Open pages keep using the CPU. The tests inside a `describe` share theirs.
  afterEach(async ({ task }) => {
    if (!task.suite) for (const context of (await browser)?.contexts() ?? []) await context.close();
  });
  afterAll(async () => (await browser)?.close());

  /** A new visitor, with cookies and storage of their own. */
  async function visit(url: string, options: BrowserContextOptions = {}) {
    browser ??= chromium.launch({ executablePath, args: FLAGS });
    const { origin } = new URL(url);
    const context = await (await browser).newContext({ ...VISITOR, baseURL: origin, ...options });
    context.setDefaultTimeout(TIMEOUT_MS);
    context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    context.on('weberror', (error) => errors.push(String(error.error().stack)));
    context.on('dialog', (dialog) => errors.push(`a script ran: ${dialog.message()}`) && dialog.dismiss());
    context.on('request', (request) => new URL(request.url()).origin !== origin && errors.push(request.url()));
    const page = await context.newPage();
    await page.goto(url);
    return page;
  }

  /** Chromium logs each refused request as an error, so a test that causes one must expect it. */
  async function expectConsoleError(pattern: RegExp) {
    await expect.poll(() => errors.some((text) => pattern.test(text)), { timeout: TIMEOUT_MS }).toBe(true);
    errors.splice(0, Infinity, ...errors.filter((text) => !pattern.test(text)));
  }

  return { visit, expectConsoleError };
}

/** For tests that each continue from the previous one: after a timeout, the rest are skipped. */
export function runInSteps() {
  let isStuck = false;
  beforeEach(({ skip }) => skip(isStuck, 'an earlier step is stuck'));
  afterEach(({ task }) => void (isStuck ||= task.result?.errors?.some(({ name }) => name === 'TimeoutError') ?? false));
}

export function see(within: Page | Locator, text: string | RegExp) {
  return within.getByText(text).filter({ visible: true }).first().waitFor();
}

export function press(within: Page | Locator, name: string) {
  return within.getByRole('button', { name, exact: true }).click();
}

export function follow(within: Page | Locator, name: string | RegExp) {
  return within.getByRole('link', { name, exact: true }).last().click();
}

/** Presses a button, and then the same button in its confirmation dialog. */
export async function confirm(page: Page, name: string) {
  await press(page, name);
  await press(page.getByRole('dialog'), name);
}

export async function fill(within: Page | Locator, fields: Record<string, string>) {
  for (const [label, value] of Object.entries(fields)) await within.getByLabel(label, { exact: true }).fill(value);
}

export async function signIn(page: Page, name: string, password: string) {
  await fill(page, { 'User name': name, Password: password });
  await press(page, 'Sign in');
  await page.getByRole('banner').getByRole('link', { name: 'Submissions' }).waitFor();
}

export function getEditor(page: Page) {
  return page.getByRole('textbox', { name: 'Source code' });
}

export async function write(page: Page, language: string, source: string) {
  await page.getByLabel('Language', { exact: true }).selectOption(language);
  await getEditor(page).press('ControlOrMeta+a');
  await page.keyboard.insertText(source);
}

/** Submits a C program from a problem's page, and waits for this verdict. */
export async function submit(page: Page, source: string, verdict: string) {
  await write(page, 'c', source);
  const [response] = await Promise.all([page.waitForResponse('**/submissions'), press(page, 'Submit')]);
  const card = page.getByRole('region', { name: 'Verdict' });
  await card.locator(`[href="/submissions/${(await response.json()).id}"]`).waitFor();
  const line = card.getByRole('status');
  await line.and(page.locator(':not(.waiting)')).waitFor();
  expect(await line.innerText(), await card.innerText()).toBe(verdict);
}

/** The text of the file that a link saves. */
export async function download(page: Page, link: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), follow(page, link)]);
  return readFileSync(await download.path(), 'utf8');
}

/** Waits until the cells of these rows have the expected text. */
export function expectRows(rows: Locator, expected: (string | RegExp)[][]) {
  const matchers = expected.map((row) =>
    row.map((cell) => (cell instanceof RegExp ? expect.stringMatching(cell) : cell)),
  );
  const read = () =>
    rows.evaluateAll((all) =>
      all.map((row) => [...row.children].map((cell) => cell.innerText.replaceAll(/\s+/g, ' ').trim())),
    );
  return expect.poll(read, { timeout: TIMEOUT_MS }).toEqual(matchers);
}

/**
 * Checks that the page is accessible and fits its window: in light, in dark and on a phone.
 * If GRUNDY_SCREENSHOTS names a folder, a screenshot of each is saved there.
 */
export async function checkAccessibility(page: Page, name: string) {
  await page.locator('.loading').filter({ visible: true }).first().waitFor({ state: 'detached' });
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE_SOURCE);
  const folder = process.env.GRUNDY_SCREENSHOTS;
  if (folder) mkdirSync(folder, { recursive: true });
  for (const look of ['phone', 'dark', 'light']) {
    await page.setViewportSize(look === 'phone' ? PHONE : DESKTOP);
    await page.emulateMedia({ colorScheme: look === 'dark' ? 'dark' : 'light' });
    if (folder) await page.screenshot({ path: join(folder, `${name}-${look}.png`), fullPage: true, caret: 'initial' });
    const problems = await page.evaluate(async (look) => {
      const { scrollWidth, clientWidth } = document.documentElement;
      const only = { phone: ['scrollable-region-focusable'], dark: ['color-contrast'] }[look];
      const { violations } = await window.axe.run({ preload: false, resultTypes: ['violations'], runOnly: only });
      const broken = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
      return scrollWidth > clientWidth ? [...broken, 'wider than the window'] : broken;
    }, look);
    expect.soft(problems, `${name}, ${look}: ${problems}`).toEqual([]);
  }
}
