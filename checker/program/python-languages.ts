import type { Language } from './language.js';

const CHECK_SYNTAX = [
  '-I',
  '-S',
  '-X',
  'int_max_str_digits=0',
  '-c',
  'import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")',
  '{source}',
];

const RUN = ['-s', '-B', '{flags}', '{source}'];

export const PYTHON: Language = {
  id: 'python',
  name: 'Python',
  extensions: ['py', 'py3'],
  compile: ['python3', ...CHECK_SYNTAX],
  run: ['python3', ...RUN],
  environment: {
    PYTHONUTF8: '1',
    PYTHONHASHSEED: '0',
    // Python would refuse to read or print a number of more than 4,300 digits.
    PYTHONINTMAXSTRDIGITS: '0',
    PYTHONPATH: '{libraries}',
    OMP_NUM_THREADS: '1',
  },
  locate: ['-I', '-S', '-c', 'import sys; print(sys.executable)'],
  imports: 'python',
  // Under its own name, a solution called random.py would import itself.
  source_name: '__main__.py',
  keep_bytes: '^(.*\\r?\\n)?#.{0,200}coding[:=] *(?! |utf|UTF)',
  out_of_memory: 'MemoryError',
  install: 'python3',
  self_test: 'print("ok")',
};

export const PYPY: Language = {
  ...PYTHON,
  id: 'pypy',
  name: 'PyPy',
  // Python comes first in the list, so only the last of these chooses PyPy.
  extensions: [...PYTHON.extensions, 'pypy'],
  compile: ['pypy3', ...CHECK_SYNTAX],
  run: ['pypy3', ...RUN],
  environment: {
    ...PYTHON.environment,
    // The default is half of the processor's cache, so the memory that a program uses would depend on the machine.
    PYPY_GC_NURSERY: '4MB',
    // Otherwise garbage may grow to 82% of the live data before it is collected.
    PYPY_GC_MAX: '{heap}MB',
  },
  runtime_memory: 56,
  out_of_memory: 'MemoryError|Using too much memory|out of memory',
  install: 'pypy3',
};
