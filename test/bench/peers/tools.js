// How each tool is asked to do the work. `judge` and `stress` lay out its files, and return the task to time.
// A task throws unless every verdict was AC. A stress task returns how many inputs it tried.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileWith, grundy, inScratch, run } from '../measure.js';
import { addPrebuilt, icpcPackage, plainFolder } from './layouts.js';

const JOBS = availableParallelism();
const IN_PARALLEL = ['-j', String(JOBS)];

const count = (text, pattern) => text.match(pattern)?.length ?? 0;

/** Divides the folder's inputs among one `loop` for each core. */
function inLoops(folder, loop) {
  const inputs = readdirSync(folder).filter((name) => name.endsWith('.in'));
  const share = (job) => inputs.filter((_, index) => index % JOBS === job);
  return Promise.all(Array.from({ length: JOBS }, (_, job) => loop(share(job), job)));
}

export const GRUNDY = {
  name: 'Grundy',
  judge(work) {
    const folder = work.interactor ? icpcPackage('grundy', work, '2025-09') : plainFolder('grundy', work);
    const words = ['judge', folder, work.source ?? work.program, '--time-limit', '1'];
    return async () => assert.match((await grundy(words)).stdout, new RegExp(`on ${work.tests.length} tests`));
  },
};

/** With a fresh answer in its cache, oj does not ask the network for its latest version. */
function ojEnvironment() {
  const latest = { time: Date.now() / 1000, version: '0' };
  const versions = { 'online-judge-tools': latest, 'online-judge-api-client': latest };
  fileWith('oj-home/online-judge-tools/pypi.json', JSON.stringify(versions));
  return { XDG_CACHE_HOME: inScratch('oj-home'), XDG_DATA_HOME: inScratch('oj-home') };
}

// oj runs one interactive test at a time, and expects the interactor to exit with 0 to accept.
const OJ_DIALOGUES = 'for test in "${@:3}"; do oj test-reactive -c "$1" "$2 $test; [ \\$? = 42 ]" || exit 1; done';

const OJ_ATTEMPTS = 3000;

const ONLINE_JUDGE_TOOLS = {
  name: 'online-judge-tools',
  command: 'oj',
  judge(work) {
    const cwd = plainFolder('oj', work);
    const env = ojEnvironment();
    const { program, interactor, tests } = work;
    if (interactor) {
      const loop = (inputs) => run('bash', ['-c', OJ_DIALOGUES, 'bash', program, interactor, ...inputs], { cwd, env });
      return () => inLoops(cwd, loop);
    }
    return async () => {
      const { all } = await run('oj', ['test', '-d', cwd, '-c', program, '-t', '1', ...IN_PARALLEL], {
        env,
        all: true,
      });
      assert.match(all, new RegExp(`test success: ${tests.length} cases`));
    };
  },
  stress({ program, generator }) {
    const words = ['generate-input', ...IN_PARALLEL, '--hack-expected', program, '--hack-actual', program, generator];
    const options = { env: ojEnvironment(), all: true, reject: false };
    return async () => {
      const oj = run('oj', words, options);
      // It stops by itself only at a failure.
      oj.all.on('data', (chunk) => {
        if (Number(/(\d+)-th attempt$/m.exec(chunk)?.[1]) >= OJ_ATTEMPTS) oj.kill();
      });
      const { isTerminated, all } = await oj;
      assert(isTerminated, all);
      return count(all, /\] \d+-th attempt$/gm);
    };
  },
};

/** BAPCtools warns about a prebuilt submission and exits with 1 after any warning, so only its output shows success. */
async function bt(cwd, words) {
  const options = { cwd, all: true, reject: false, env: { TMPDIR: inScratch('bt') } };
  return (await run('bt', [...words, '--no-bar', ...IN_PARALLEL], options)).all;
}

// Its first run on a problem compiles its own validator, so a short one comes before the timing.
const BAPCTOOLS = {
  name: 'BAPCtools',
  command: 'bt',
  async judge(work) {
    const folder = icpcPackage('bt', work, '2025-09');
    const flags = ['-G', '--no-test-case-sanity-checks'];
    await bt(folder, ['run', 'data/secret/0000.in', ...flags]);
    return async () => assert.match(await bt(folder, ['run', ...flags]), /solution: +AC /);
  },
  async stress({ program, generator, validator }) {
    const folder = icpcPackage('bt', { id: 'fuzz', tests: [], program }, '2025-09');
    addPrebuilt('bt/fuzz/generators/piles', generator);
    addPrebuilt('bt/fuzz/input_validators/valid', validator);
    const rules = { solution: '/submissions/accepted/solution', data: { secret: { data: { a: 'piles {seed}' } } } };
    fileWith('bt/fuzz/generators/generators.yaml', JSON.stringify(rules));
    await bt(folder, ['fuzz', '--time', '1']);
    return async () => {
      const output = await bt(folder, ['fuzz', '-v', '--time', '10']);
      assert.match(output, /Found 0 test cases/);
      return count(output, /\d+: accepted\/solution/g);
    };
  },
};

const PROBLEMTOOLS = {
  name: 'problemtools',
  command: 'verifyproblem',
  judge(work) {
    const words = [icpcPackage('problemtools', work, 'legacy'), '-p', 'submissions', '-t', '1', ...IN_PARALLEL];
    return async () => assert.match((await run('verifyproblem', words, { all: true })).all, /solution.* OK: AC/);
  },
};

// isolate only runs a program, so a shell script does the rest. The highest box ids are the least likely to be in use.
const LAST_BOX = 999;
const ISOLATE_LOOP = `
  box=$1 program=$2 runtime=$3 interactor=$4
  shift 4
  folder=$(isolate -b $box --init) && cp "$program" "$folder/box/run" || exit 1
  trap 'isolate -b $box --cleanup; rm -f $box.*-pipe' EXIT
  boxed() { isolate -b $box -s -t 1 -w 3 -m 262144 \${runtime:+"--dir=$runtime"} --run ./run; }
  if [ "$interactor" ]; then
    mkfifo $box.in-pipe $box.out-pipe
    for test; do
      "$interactor" $test > $box.in-pipe < $box.out-pipe &
      boxed < $box.in-pipe > $box.out-pipe || exit 1
      wait $!
      [ $? = 42 ] || exit 1
    done
  else
    for test; do boxed < $test > $box.got && cmp $box.got \${test%.in}.out || exit 1; done
  fi`;

const ISOLATE = {
  name: 'isolate',
  command: 'isolate',
  judge(work) {
    const { program, runtime = '', interactor = '' } = work;
    const cwd = plainFolder('isolate', work);
    const loop = (inputs, job) =>
      run('bash', ['-c', ISOLATE_LOOP, 'bash', String(LAST_BOX - job), program, runtime, interactor, ...inputs], {
        cwd,
      });
    return () => inLoops(cwd, loop);
  },
};

export const PEERS = [ONLINE_JUDGE_TOOLS, BAPCTOOLS, PROBLEMTOOLS, ISOLATE];
