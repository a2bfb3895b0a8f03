/** The basic components that all pages use. */
import type { ComponentChildren, VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { useEffect } from 'preact/hooks';
import type { Resource } from '../data/resource.js';
import { t } from '../i18n/translate.js';
import { capitalise } from './format.js';

export type Tone = 'plain' | 'info' | 'good' | 'bad' | 'warn' | 'odd';

export interface WithChildren {
  readonly children?: ComponentChildren;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Grundy`;
  }, [title]);
}

/** The page's heading and the tab's title, with any actions beside it. */
export function Heading({ title, children }: WithChildren & { title: string }): VNode {
  useTitle(title);
  return (
    <div class="row apart">
      <h1>{title}</h1>
      {children && <div class="row">{children}</div>}
    </div>
  );
}

export function Card({ title, children }: WithChildren & { title: string }): VNode {
  return (
    <section class="card stack" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Badge({ tone, children }: WithChildren & { tone: Tone }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function Notice({ tone = 'info', children }: WithChildren & { tone?: Tone }): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      {children}
    </div>
  );
}

export function ErrorNotice({ error }: { error: Error | undefined }): VNode | null {
  return error ? <Notice tone="bad">{capitalise(error.message)}</Notice> : null;
}

export function Empty({ children }: WithChildren): VNode {
  return <p class="empty">{children}</p>;
}

export function Loading(): VNode {
  return (
    <p class="loading" role="status">
      {t('Loading…')}
    </p>
  );
}

/**
 * Renders a resource once it has loaded. If a refresh fails, the last value stays visible, unless access was denied.
 */
export function Loaded<Value>(props: { from: Resource<Value>; children: (value: Value) => ComponentChildren }): VNode {
  const { value, error, reload } = props.from;
  if (value !== undefined) return <>{props.children(value)}</>;
  if (!error) return <Loading />;
  if (error.status === 404) return <NotFound message={capitalise(error.message)} />;
  return (
    <Notice tone="bad">
      <div class="row apart">
        {capitalise(error.message)}
        <button onClick={reload}>{t('Try again')}</button>
      </div>
    </Notice>
  );
}

export function NotFound({ message = t('There is no page at this address.') }: { message?: string }): VNode {
  return (
    <div class="narrow card stack">
      <Heading title={t('Not found')} />
      <p>{message}</p>
      <a href="/">{t('Go to the problems')}</a>
    </div>
  );
}

/** A link in a row of tabs. It is marked as current at its own path and at paths that start with `under`. */
export function Tab({ href, under, children }: WithChildren & { href: string; under?: string }): VNode {
  const { path } = useLocation();
  const isCurrent = path === href || (under !== undefined && path.startsWith(under));
  return (
    <a href={href} aria-current={isCurrent ? 'page' : undefined}>
      {children}
    </a>
  );
}

/** Lists names and their values, omitting empty values. */
export function DescriptionList({ of }: { of: Readonly<Record<string, ComponentChildren>> }): VNode {
  return (
    <dl class="facts">
      {Object.entries(of)
        .filter(([, value]) => value === 0 || Boolean(value))
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
