// Real Codeforces bugs. The data is `benchmark/` of github.com/codeflaws/codeflaws at commit 7b46229,
// with its .gz files unpacked. A folder CONTEST-LETTER-bug-FAULTY-FIXED has the two programs and the contest's tests.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mapCases } from './cases.js';

const BUG = /^(\d+)-(\w+)-bug-(\d+)-(\d+)$/;
const FIRST_CONTEST = 300;
const MAX_OTHERS = 3;

function listBugs(data) {
  const bugs = new Map();
  for (const name of readdirSync(data).sort()) {
    const [, contest, letter, faulty, fixed] = BUG.exec(name) ?? [];
    if (!(contest >= FIRST_CONTEST)) continue;
    const problem = `${contest}-${letter}`;
    const source = (id) => join(data, name, `${problem}-${id}.c`);
    const bug = { folder: join(data, name), faulty: source(faulty), fixed: source(fixed) };
    bugs.set(problem, [...(bugs.get(problem) ?? []), bug]);
  }
  return bugs;
}

/** Codeforces cuts a long test short with "...", and such a file is no input. */
function copyTests(from, to) {
  rmSync(to, { recursive: true, force: true });
  mkdirSync(to, { recursive: true });
  const names = readdirSync(from);
  for (const name of names.filter((one) => /^(heldout-)?input-/.test(one))) {
    const answer = name.replace('input', 'output');
    const texts = names.includes(answer) ? [name, answer].map((one) => readFileSync(join(from, one))) : [];
    if (texts.some((bytes) => bytes.toString().trimEnd().endsWith('...') && bytes.length > 200)) continue;
    texts.forEach((bytes, index) => writeFileSync(join(to, `${name}.${index === 0 ? 'in' : 'ans'}`), bytes));
  }
}

/** Two fixes by one author share most of their lines. */
function isSameAuthor(a, b) {
  const [first, second] = [a, b].map((path) => new Set(readFileSync(path, 'latin1').match(/\S.{11,}\S/g)));
  const shared = [...first].filter((line) => second.has(line) && !line.startsWith('#'));
  return shared.length > Math.min(first.size, second.size) / 2;
}

/** Null unless the bug shows here: the fix passes every test, and the faulty program some but not all. */
async function prepare(work, tests, [{ folder, faulty, fixed }, ...otherBugs]) {
  copyTests(folder, tests);
  const judge = async (source, ...flags) => (await work.json(['judge', tests, source, '--no-shrink', ...flags]))[0];
  if ((await judge(fixed))?.verdict !== 'AC') return null;
  const failed = (await judge(faulty, '--all', '--time-limit', '1'))?.tests.filter(({ verdict }) => verdict !== 'AC');
  const others = [];
  for (const other of otherBugs.map((bug) => bug.fixed)) {
    if (others.length < MAX_OTHERS && !isSameAuthor(fixed, other) && (await judge(other))?.verdict === 'AC')
      others.push(other);
  }
  for (const { name } of failed ?? [])
    for (const extension of ['in', 'ans']) rmSync(join(tests, `${name}.${extension}`));
  return failed?.length > 0 && readdirSync(tests).length > 0 ? { faulty, fixed, others } : null;
}

/** Calls `measure` with each bug that shows here, and the folder of the tests that its faulty program passes. */
export async function mapBugs(data, work, measure) {
  const bugs = listBugs(data);
  const results = await mapCases([...bugs.keys()], async (problem) => {
    const tests = join(work.folder, problem);
    const prepared = await work.remember(problem, () => prepare(work, tests, bugs.get(problem)));
    return prepared && measure(problem, tests, prepared);
  });
  console.log(`${bugs.size} problems, of which ${results.length} have a bug that shows here`);
  return results;
}
