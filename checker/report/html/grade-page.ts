/** A class's standings as one page, down to each test. It is a bundle of its own. */
import type { Element } from 'hast';
import { h } from 'hastscript';
import { spellInvisible } from '../../../generators/base/tokens.js';
import { KIB } from '../../base/limits.js';
import type { Standing, Standings } from '../../grade/standings.js';
import type { Counterexample, Result } from '../../judge/result.js';
import type { TestResult, Verdict } from '../../run/result.js';
import { formatHeading, INFERRED_WARNING } from '../counterexample.js';
import { describeFiles, formatScore } from '../standings.js';
import { VERDICT_WORDS } from '../style.js';
import { clip, oneLine, pluralize, printable } from '../text.js';
import { renderPage } from './page.js';

const MAX_TEXT_WIDTH = 4000;

const TONES: Readonly<Record<Verdict, string>> = {
  AC: 'good',
  WA: 'bad',
  RTE: 'bad',
  TLE: 'warn',
  MLE: 'warn',
  OLE: 'warn',
  CE: 'plain',
  JE: 'odd',
};

const STYLE = `
.standings { margin-top: 16px; }
td.good, td.bad, td.warn, td.odd, td.plain { background: var(--tone-soft); }
td a { color: inherit; text-decoration: none; } td a:hover { text-decoration: underline; }
.verdict { color: var(--tone); font-weight: 600; }
.standings .verdict { display: inline-block; width: 2.6em; margin-left: 8px; font-size: 0.8em; text-align: left; }
details { margin: 6px 0; padding: 8px 12px; border: 1px solid var(--line); border-radius: 8px; background: var(--surface); }
summary { cursor: pointer; }
details > div > * { margin: 10px 0; overflow-wrap: anywhere; }
h3 { font-size: 1em; }
.texts { display: grid; grid-template-columns: repeat(auto-fit, minmax(200px, 1fr)); gap: 10px; }
.texts > div { min-width: 0; } .texts pre { max-height: 16em; }
.tests td:not(:last-child) { white-space: nowrap; } .tests td:last-child { min-width: 16em; }
`;

function renderVerdict(verdict: Verdict): Element {
  return h('span', { class: ['verdict', TONES[verdict]], title: VERDICT_WORDS[verdict] }, verdict);
}

function renderText(text: string): Element {
  return h('pre', clip(printable(text), MAX_TEXT_WIDTH) || h('span.muted', '(nothing)'));
}

function renderTexts(texts: Readonly<Record<string, string | undefined>>): Element {
  const shown = Object.entries(texts).map(([label, text]) =>
    text === undefined ? undefined : h('div', h('div.muted', label), renderText(spellInvisible(text))),
  );
  return h('div.texts', shown);
}

function renderTable(
  className: string,
  heading: readonly (Element | string)[],
  rows: readonly (Element | undefined)[][],
): Element {
  const head = h(
    'thead',
    h(
      'tr',
      heading.map((cell) => h('th', { scope: 'col' }, cell)),
    ),
  );
  return h(
    'div.scroll',
    { tabIndex: 0 },
    h(
      'table',
      { class: className },
      head,
      h(
        'tbody',
        rows.map((cells) => h('tr', cells)),
      ),
    ),
  );
}

function renderCounterexample(counterexample: Counterexample): Element {
  const { input, expected, got, explanation, unanswered, validity, format } = counterexample;
  return h('div', [
    h('h3', formatHeading(counterexample)),
    renderTexts({ input, expected: unanswered ? undefined : expected, output: got }),
    h('p', clip(printable(explanation), MAX_TEXT_WIDTH)),
    validity === 'inferred' ? h('p.muted', `${INFERRED_WARNING} `, h('code', oneLine(format ?? ''))) : undefined,
  ]);
}

function renderFailure({ name, input, expected, got, dialogue, stderr }: TestResult): Element {
  return h(
    'div',
    h('h3', `The first failed test, ${oneLine(name)}:`),
    renderTexts({ input, expected, output: got, dialogue, stderr }),
  );
}

function renderTests(tests: readonly TestResult[]): Element {
  const isScored = tests.some(({ score }) => score !== undefined);
  const rows = tests.map(({ name, verdict, score, cpuMs, memoryKb, message }) => [
    h('td', oneLine(name)),
    h('td', renderVerdict(verdict)),
    isScored ? h('td.number', formatScore(score ?? 0)) : undefined,
    h('td.number', `${cpuMs} ms`),
    h('td.number', `${(memoryKb / KIB).toFixed(1)} MiB`),
    h('td', clip(printable(message), MAX_TEXT_WIDTH)),
  ]);
  return renderTable('tests', ['test', 'verdict', ...(isScored ? ['points'] : []), 'time', 'memory', 'message'], rows);
}

/** Following a link into a closed `details` opens it. */
function renderResult(result: Result, score: number | null | undefined, id: string): Element {
  const { problem, language, verdict, message, tests, counterexample } = result;
  const failed = tests.find((test) => test.verdict !== 'AC');
  const passed = tests.filter((test) => test.verdict === 'AC').length;
  const facts = [language, ...(tests.length > 0 ? [`passed ${passed} of ${pluralize(tests.length, 'test')}`] : [])];
  return h('details', [
    h(
      'summary',
      h('b', oneLine(problem)),
      ` ${formatScore(score)} `,
      renderVerdict(verdict),
      h('span.muted', ` ${facts.join(', ')}`),
    ),
    h('div', { id, style: 'scroll-margin-top: 100px' }, [
      verdict === 'CE' || verdict === 'JE' ? renderText(message) : undefined,
      counterexample && renderCounterexample(counterexample),
      failed && renderFailure(failed),
      tests.length > 0 ? renderTests(tests) : undefined,
    ]),
  ]);
}

function renderStudent(row: Standing, index: number): Element {
  const notes = describeFiles(row);
  return h('section', { id: `s${index}` }, [
    h('h2', oneLine(row.student), h('span.muted', ` rank ${row.rank}, total ${formatScore(row.total)}`)),
    notes === '' ? undefined : h('p.muted', notes),
    ...row.results.map((result, at) => result && renderResult(result, row.scores[at], `s${index}p${at}`)),
  ]);
}

function renderRow(row: Standing, index: number): Element[] {
  const cells = row.results.map((result, at) => {
    if (!result) return h('td.number.muted', 'no source');
    const link = h('a', { href: `#s${index}p${at}` }, formatScore(row.scores[at]), renderVerdict(result.verdict));
    return h('td', { class: ['number', TONES[result.verdict]] }, link);
  });
  return [
    h('td.number', String(row.rank)),
    h('td', h('a', { href: `#s${index}` }, oneLine(row.student))),
    h('td.number', h('b', formatScore(row.total))),
    ...cells,
    h('td.muted', describeFiles(row)),
  ];
}

export function renderGradePage({ title, problems, rows }: Standings): string {
  const headings = problems.map(({ id, title: name, maxScore }) =>
    h(
      'span',
      { title: oneLine(name) },
      oneLine(id),
      maxScore === null ? '' : h('span.muted', ` / ${formatScore(maxScore)}`),
    ),
  );
  return renderPage(oneLine(title), STYLE, [
    h(
      'div.muted',
      `${pluralize(rows.length, 'student')}, ${pluralize(problems.length, 'problem')}. Click a score to see its tests.`,
    ),
    renderTable('standings', ['rank', 'student', 'total', ...headings, 'notes'], rows.map(renderRow)),
    ...rows.map(renderStudent),
  ]);
}
