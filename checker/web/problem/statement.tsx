import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Problem, ProblemSummary } from '../../server/api/index.js';
import { useResource } from '../data/resource.js';
import { TextBlock } from '../components/text-block.js';
import { Loaded, useTitle } from '../components/page.js';
import { Prose } from '../text/prose.js';
import { LanguageSwitch, pickText, pickTitle, useReadingLanguage } from '../text/reading-language.js';

/** The labels around a statement follow the statement's language. */
const ENGLISH = { samples: 'Samples', input: 'Input', output: 'Output', editorial: 'Editorial' };
const CHINESE = { samples: '样例', input: '输入', output: '输出', editorial: '题解' };

export function Limits({ of }: { of: ProblemSummary & Partial<Pick<Problem, 'languageTimeLimits'>> }): VNode {
  const { timeLimit, languageTimeLimits = [], memoryLimit, interactive } = of;
  const others = languageTimeLimits.map((limit) => `${limit.name} ${limit.timeLimit} s`).join(', ');
  return (
    <p class="muted small">
      {timeLimit} s{others && ` (${others})`} · {memoryLimit} MiB{interactive && ' · interactive'}
    </p>
  );
}

function Editorial({ problem, language, title }: Record<'problem' | 'language' | 'title', string>): VNode {
  const [isOpen, setOpen] = useState(false);
  const editorials = useResource('GET /api/v1/problems/:problem/editorial', isOpen ? { params: { problem } } : null);
  return (
    <details class="card" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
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
  const labels = text?.language.startsWith('zh') ? CHINESE : ENGLISH;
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
        {text ? <Prose text={text} /> : <p class="muted">This problem has no statement.</p>}
        {problem.samples.length > 0 && (
          <section class="stack tight">
            <h2>{labels.samples}</h2>
            {problem.samples.map(({ input, answer }, at) => (
              <div class="blocks">
                <TextBlock label={`${labels.input} ${at + 1}`} text={input} />
                <TextBlock label={`${labels.output} ${at + 1}`} text={answer} />
              </div>
            ))}
          </section>
        )}
      </article>
      {problem.hasEditorial && <Editorial problem={problem.id} language={language} title={labels.editorial} />}
    </div>
  );
}
