import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Problem } from '../../server/api/index.js';
import { useResource } from '../data/resource.js';
import { Block } from '../parts/block.js';
import { Loaded, useTitle } from '../parts/page.js';
import { Prose } from '../text/prose.js';
import { LanguageSwitch, textIn, titleOf, useReadingLanguage } from '../text/reading.js';

function Editorial({ problem, language }: { problem: string; language: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  const editorials = useResource('GET /api/v1/problems/:problem/editorial', isOpen ? { params: { problem } } : null);
  return (
    <details class="card" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Editorial</summary>
      <Loaded from={editorials}>
        {(texts) => {
          const text = textIn(texts, language);
          return text && <Prose text={text} />;
        }}
      </Loaded>
    </details>
  );
}

/** `label` is the problem's letter in a contest, whose name is then the page's first heading. */
export function Statement({ problem, label }: { problem: Problem; label?: string }): VNode {
  const [language, setLanguage] = useReadingLanguage();
  const text = textIn(problem.statements, language);
  const title = `${label === undefined ? '' : `${label}. `}${titleOf(problem, language)}`;
  const Title = label === undefined ? 'h1' : 'h2';
  useTitle(title);
  return (
    <div class="stack">
      <article class="card stack">
        <header class="stack tight">
          <div class="row apart">
            <Title class="title">{title}</Title>
            <LanguageSwitch texts={problem.statements} language={language} onChange={setLanguage} />
          </div>
          <p class="muted small">
            {problem.timeLimit} s · {problem.memoryLimit} MiB{problem.interactive && ' · interactive'}
          </p>
        </header>
        {text ? <Prose text={text} /> : <p class="muted">This problem has no statement.</p>}
        {problem.samples.length > 0 && (
          <section class="stack tight">
            <h2>Samples</h2>
            {problem.samples.map(({ input, answer }, at) => (
              <div class="blocks">
                <Block label={`Input ${at + 1}`} text={input} />
                <Block label={`Output ${at + 1}`} text={answer} />
              </div>
            ))}
          </section>
        )}
      </article>
      {problem.hasEditorial && <Editorial problem={problem.id} language={language} />}
    </div>
  );
}
