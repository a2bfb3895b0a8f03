// The work that every tool is given. A workload has `tests`, a `program` that can be executed, and perhaps an
// `interactor`; `source` is what Grundy is given where it takes the program in another form.
import { chmodSync, readFileSync } from 'node:fs';
import { fileWith, inProject, NIM_SOLUTION, run, staticBinary } from '../measure.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
/** Scattered over 1 to 10^9, and the same in every run. */
const scattered = (index) => 1 + ((index * 618_033_989) % 1e9);

export const benchProgram = (name) => staticBinary(inProject(`test/bench/programs/${name}.c`), name);
export const nimBinary = () => staticBinary(NIM_SOLUTION, 'nim-binary');

function nimTests(count, size) {
  return times(count, (test) => {
    const piles = times(size, (pile) => scattered(test * size + pile));
    return { input: `${size}\n${piles.join(' ')}\n`, answer: piles.reduce((a, b) => a ^ b) ? 'Yes\n' : 'No\n' };
  });
}

export async function tiny() {
  return { id: 'tiny', tests: nimTests(2000, 3), program: await nimBinary() };
}

export async function large() {
  return { id: 'large', tests: nimTests(30, 1e5), program: await nimBinary() };
}

export async function interactive() {
  const input = (test) => `10\n${times(10, (round) => scattered(10 * test + round)).join(' ')}\n`;
  const tests = times(50, (test) => ({ input: input(test), answer: '' }));
  const program = await benchProgram('guess');
  const interactor = await benchProgram('guess-interactor');
  return { id: 'interactive', tests, program, interactor };
}

/** The shebang names the interpreter that Grundy finds, so every peer uses the same one and none pays for a shim. */
export async function python() {
  const { stdout } = await run('python3', ['-c', 'import sys; print(sys.executable, sys.base_prefix, sep="\\n")']);
  const [interpreter, runtime] = stdout.split('\n');
  const source = inProject('problems/nim/submissions/accepted/columns.py');
  const program = fileWith('python-program', `#!${interpreter}\n${readFileSync(source, 'utf8')}`);
  chmodSync(program, 0o755);
  return { id: 'python', tests: nimTests(100, 100), program, source, runtime };
}
