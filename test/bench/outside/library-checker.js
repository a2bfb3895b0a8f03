// Judges the model solutions in a checkout of github.com/yosupo06/library-checker-problems. The tests are generated and
// checked against hash.json on the way. Categories take turns, so a run that is cut short is still spread over them.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { atLeast, report } from '../measure.js';
import { mapCases, openWork } from './cases.js';

function listProblems(checkout) {
  const categories = readdirSync(checkout, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== 'test')
    .map(({ name }) => readdirSync(join(checkout, name)).map((problem) => join(name, problem)))
    .map((names) => names.filter((name) => existsSync(join(checkout, name, 'info.toml'))));
  return categories
    .flatMap((names) => names.map((name, turn) => ({ name, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ name }) => name);
}

export async function libraryChecker(checkout, workFolder) {
  const work = openWork(workFolder);
  const verdicts = await mapCases(listProblems(checkout), async (name) => {
    const folder = join(checkout, name);
    const [result] = await work.json(['judge', folder, join(folder, 'sol/correct.cpp'), '--no-shrink']);
    const { verdict = 'refused', message = '', tests = [] } = result ?? {};
    const slowest = Math.max(0, ...tests.map(({ cpuMs }) => cpuMs));
    console.log(`${name}: ${verdict}, ${tests.length} tests, at most ${Math.round(slowest)} ms ${message}`.trim());
    return verdict;
  });
  const accepted = verdicts.filter((verdict) => verdict === 'AC').length;
  report('accepted model solutions / problems', [accepted, verdicts.length, 'problems'], atLeast(1));
}
