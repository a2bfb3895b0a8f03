// Whether the tests that `harden` makes from a fixed program catch the real bug, which it never sees.
import { rmSync } from 'node:fs';
import { atLeast, atMost, report } from '../measure.js';
import { openWork } from './cases.js';
import { mapBugs } from './codeflaws-data.js';

const FLAGS = ['--seconds', '10', '--max-tests', '20', '--seed', '1'];

export async function hardenCodeflaws(data, workFolder) {
  const work = openWork(workFolder);
  const results = await mapBugs(data, work, async (problem, tests, prepared) => {
    const out = `${tests}.new`;
    rmSync(out, { recursive: true, force: true });
    const [result] = await work.json(['harden', tests, prepared.fixed, ...FLAGS, '--jobs', '1', '--out', out]);
    const listFailed = async (source) => {
      const [judged] =
        result?.tests.length > 0
          ? await work.json(['judge', out, source, '--all', '--no-shrink', '--ignore-case', '-t', '1'])
          : [];
      return judged?.tests.flatMap(({ name, verdict }) => (verdict === 'AC' ? [] : name)) ?? [];
    };
    const catching = await listFailed(prepared.faulty);
    const disputed = new Set();
    for (const other of prepared.others) for (const name of await listFailed(other)) disputed.add(name);
    const isCaught = catching.some((name) => !disputed.has(name));
    const count = result?.tests.length ?? 0;
    const outcome = isCaught ? 'caught' : catching.length > 0 ? 'disputed' : result ? 'missed' : 'refused';
    console.log(
      `${problem} ${outcome}: ${result?.total} mutants, ${result?.gaps.length} gaps, ${count} tests, ${disputed.size} disputed, ${result?.runs} inputs, ${result?.seconds} s`,
    );
    const isGuessed = (name) => name.includes('guessed-');
    const isCaughtWithin = catching.some((name) => !disputed.has(name) && !isGuessed(name));
    return {
      isCaught,
      isCaughtWithin,
      guessed: prepared.others.length > 0 ? (result?.tests.filter(({ name }) => isGuessed(name)).length ?? 0) : 0,
      guessedDisputed: [...disputed].filter(isGuessed).length,
      checkable: prepared.others.length > 0 ? count : 0,
      disputed: disputed.size,
    };
  });
  const sum = (key) => results.reduce((total, result) => total + Number(result[key]), 0);
  report('caught by an undisputed test / bugs', [sum('isCaught'), results.length, 'bugs'], atLeast(0.7));
  console.log(`      without the guessed tests: ${sum('isCaughtWithin')} bugs`);
  report('disputed / checkable tests', [sum('disputed'), sum('checkable'), 'tests'], atMost(0.05));
  console.log(`      of the guessed tests: ${sum('guessedDisputed')} / ${sum('guessed')}`);
}
