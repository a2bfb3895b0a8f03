import type { ComponentChildren, VNode } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import type { Problem, ProblemSummary } from '../../server/api/index.js';
import { useResource } from '../data/resource.js';
import { Loaded, useTitle } from '../components/page.js';
import { t } from '../i18n/translate.js';
import { Prose } from '../text/prose.js';
import { LanguageSwitch, pickText, pickTitle, useReadingLanguage } from '../text/reading-language.js';
import { Attachments, Samples } from './samples.js';

function formatSeconds(seconds: number): string {
  return t('{seconds} s', { seconds });
}

export function Limits({ of }: { of: ProblemSummary & Partial<Pick<Problem, 'languageTimeLimits'>> }): VNode {
  const { timeLimit, timeLimitPending, languageTimeLimits = [], memoryLimit, interactive } = of;
  const others = languageTimeLimits.map((limit) => `${limit.name} ${formatSeconds(limit.timeLimit)}`).join(', ');
  const time = others ? t('{time} ({others})', { time: formatSeconds(timeLimit), others }) : formatSeconds(timeLimit);
  const parts = [
    timeLimitPending ? t('Time limit pending') : time,
    `${memoryLimit} MiB`,
    ...(interactive ? [t('interactive')] : []),
  ];
  return <p class="muted small">{parts.join(' · ')}</p>;
}

function Editorial({ problem, language }: Record<'problem' | 'language', string>): VNode {
  const [isOpen, setOpen] = useState(false);
  const editorials = useResource('GET /api/v1/problems/:problem/editorial', isOpen ? { params: { problem } } : null);
  return (
    <details class="card" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{t('Editorial')}</summary>
      <Loaded from={editorials}>
        {(texts) => {
          const text = pickText(texts, language);
          return text && <Prose text={text} />;
        }}
      </Loaded>
    </details>
  );
}

interface StatementProps {
  readonly problem: Problem;
  /** The problem's letter in a contest. The contest's name is then the page's h1. */
  readonly label?: string;
  /** Shown under the limits. */
  readonly children?: ComponentChildren;
}

export function Statement({ problem, label, children }: StatementProps): VNode {
  const [language, setLanguage] = useReadingLanguage();
  const text = pickText(problem.statements, language);
  const title = `${label === undefined ? '' : `${label}. `}${pickTitle(problem, language)}`;
  const Title = label === undefined ? 'h1' : 'h2';
  const renderSamples = useCallback(
    (from: number, to: number) => <Samples samples={problem.samples} from={from} to={to} />,
    [JSON.stringify(problem.samples)],
  );
  useTitle(title);
  return (
    <div class="stack">
      <article class="card stack">
        <header class="stack tight">
          <div class="row apart">
            <Title class="title">{title}</Title>
            <LanguageSwitch texts={problem.statements} language={language} onChange={setLanguage} />
          </div>
          <Limits of={problem} />
          {children}
        </header>
        {text ? (
          <Prose text={text} renderSamples={renderSamples} />
        ) : (
          <p class="muted">{t('This problem has no statement.')}</p>
        )}
        {!text && <Samples samples={problem.samples} />}
        <Attachments attachments={problem.attachments} />
      </article>
      {problem.hasEditorial && <Editorial problem={problem.id} language={language} />}
    </div>
  );
}
