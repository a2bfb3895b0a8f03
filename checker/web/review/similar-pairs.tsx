import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Contest, SimilarPair } from '../../server/api/index.js';
import { Card, Empty, Loaded } from '../components/page.js';
import { buildPath } from '../data/paths.js';
import { useResource } from '../data/resource.js';
import { t } from '../i18n/translate.js';

const POLL_MS = 500;
const PAIRS_PER_STEP = 10;

/** One source of a pair, with the shared lines marked. */
function MarkedSource({ pair, side }: { pair: SimilarPair; side: 'a' | 'b' }): VNode {
  const { submission: id, user } = pair[side];
  const isShared = (line: number): boolean =>
    pair.passages.some(({ [side]: [first, last] }) => line >= first && line <= last);
  return (
    <figure class="block">
      <figcaption>
        <a href={buildPath('submissions', id)}>
          <bdi>{user.displayName}</bdi> #{id}
        </a>
      </figcaption>
      <Loaded from={useResource('GET /api/v1/submissions/:id', { params: { id } })}>
        {({ source }) => (
          <pre class="compared" tabIndex={0}>
            {source
              .split(/\r\n?|\n/)
              .map((line, index) => (isShared(index + 1) ? <mark>{`${line}\n`}</mark> : `${line}\n`))}
          </pre>
        )}
      </Loaded>
    </figure>
  );
}

function PairDetails({ pair, label }: { pair: SimilarPair; label: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  const values = {
    percent: Math.round(100 * pair.similarity),
    label,
    a: pair.a.user.displayName,
    b: pair.b.user.displayName,
  };
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{t('{percent}% in problem {label}: {a} and {b}', values)}</summary>
      {isOpen && (
        <div class="columns">
          <MarkedSource pair={pair} side="a" />
          <MarkedSource pair={pair} side="b" />
        </div>
      )}
    </details>
  );
}

function PairList({ contest }: { contest: Contest }): VNode {
  const resource = useResource('GET /api/v1/contests/:contest/similar-pairs', { params: { contest: contest.id } });
  const [shown, setShown] = useState(PAIRS_PER_STEP);
  useEffect(() => {
    const timer = resource.value?.status === 'comparing' ? setTimeout(resource.reload, POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [resource.value]);
  const getLabel = ({ problem }: SimilarPair): string =>
    contest.problems.find(({ id }) => id === problem)?.label ?? problem;
  return (
    <Loaded from={resource}>
      {({ status, sources, pairs }) => {
        if (status === 'comparing')
          return (
            <p class="muted waiting" role="status">
              {t('Comparing {count, plural, one {# source} other {# sources}}…', { count: sources })}
            </p>
          );
        if (pairs.length === 0) return <Empty>{t('No two sources are alike.')}</Empty>;
        return (
          <div class="stack tight">
            {pairs.slice(0, shown).map((pair) => (
              <PairDetails key={`${pair.a.submission} ${pair.b.submission}`} pair={pair} label={getLabel(pair)} />
            ))}
            {pairs.length > shown && (
              <div class="row">
                <button onClick={() => setShown(shown + PAIRS_PER_STEP)}>{t('Show more pairs')}</button>
              </div>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}

export function SimilarPairs({ contest }: { contest: Contest }): VNode {
  const [isWanted, setWanted] = useState(false);
  return (
    <Card title={t('Similar sources')}>
      <p class="muted">
        {t(
          'Similarity is evidence, not proof of copying. Read both sources before you decide. Other names, comments or layout do not hide a copy, and code that most entrants share counts for little.',
        )}
      </p>
      {isWanted ? (
        <PairList contest={contest} />
      ) : (
        <div class="row">
          <button onClick={() => setWanted(true)}>{t('Find similar pairs')}</button>
        </div>
      )}
    </Card>
  );
}
