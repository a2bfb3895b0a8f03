/** What is wrong with a problem that shows without running or parsing anything. */
import { msg } from '../../i18n/message.js';
import { listSamples, listTexts } from '../../problem/texts.js';
import { hasReference } from '../../stress/answers.js';
import { hasTests, type ServedProblem } from '../library/served-problem.js';
import type { Finding } from '../store/verifications.js';

function listUnusedEdits({ problem, layer }: ServedProblem): Finding[] {
  const { check, tolerance, samples = [], tests = [] } = layer?.edits ?? {};
  const known = new Set(problem.tests.stored.map(({ name }) => name));
  const lostSamples = samples.filter((name) => !known.has(name)).join(', ');
  const lostTests = tests.flatMap(({ name }) => (known.has(name) ? [] : name)).join(', ');
  const isUnused = check
    ? problem.io.kind === 'interactive'
    : tolerance !== undefined && problem.check.kind !== 'comparison';
  return [
    isUnused && msg('The tolerance or the check that is set here is not used, since the problem has its own judge.'),
    lostSamples !== '' && msg('These samples are no longer among the tests: {names}.', { names: lostSamples }),
    lostTests !== '' &&
      msg('These added tests are not judged, since their subtask is gone: {names}.', { names: lostTests }),
  ].flatMap((message) => (message ? { severity: 'warning', message } : []));
}

export function listPlainFindings(served: ServedProblem): Finding[] {
  const { problem } = served;
  if (!hasTests(problem))
    return [{ severity: 'error', message: msg('It has no secret tests yet, so nobody can submit it.') }];
  const { stored, scripted, generators } = problem.tests;
  const hasSecretTests = generators.length > 0 || [...stored, ...scripted].some(({ isSample }) => !isSample);
  const isInteractive = problem.io.kind === 'interactive';
  const warnings = [
    listTexts(problem, 'statement').length === 0 && msg('It has no statement.'),
    !isInteractive && listSamples(problem).length === 0 && msg('No test is a sample.'),
    !isInteractive &&
      !hasReference(problem) &&
      msg('It has no right solution, so nobody gets a smallest failing input.'),
  ];
  const error = msg('It has no secret tests: every test is a sample, so printing their answers passes.');
  return [
    ...(hasSecretTests ? [] : [{ severity: 'error', message: error } as const]),
    ...warnings.flatMap((message): Finding[] => (message ? [{ severity: 'warning', message }] : [])),
    ...listUnusedEdits(served),
  ];
}
