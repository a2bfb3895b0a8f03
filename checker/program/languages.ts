import { EXECUTABLE, type Language } from './language.js';

const GCC = {
  define: ['-D{macro}'],
  static_flags: ['-static'],
  run: ['{output}'],
  environment: { CPATH: '{libraries}' },
  // conda's compilers keep their C library here.
  read: ['{prefix}/*-linux-gnu'],
  imports: 'c',
  keep_bytes: '^',
} as const;

/** GCC 14 and Clang 16 treat these old C idioms as errors, where earlier versions only warn. */
const OLD_C_FLAGS = [
  '-Wno-error=implicit-function-declaration',
  '-Wno-error=implicit-int',
  '-Wno-error=int-conversion',
  '-Wno-error=incompatible-pointer-types',
  // Earlier versions lack these warnings. They accept only this form for one that they do not know.
  '-Wno-return-mismatch',
  '-Wno-declaration-missing-parameter-type',
  '-Wno-unknown-warning-option',
];

/** A libstdc++ that was built for glibc 2.33 or older refers to these weakly, so a static link would leave them out. */
const THREAD_FUNCTIONS = [
  'create join detach once key_create key_delete getspecific setspecific mutex_lock mutex_unlock',
  'cond_wait cond_signal cond_broadcast cond_destroy rwlock_rdlock rwlock_wrlock rwlock_unlock',
].flatMap((names) => names.split(' '));

const NODE = {
  // Without a configuration file of its own, OpenSSL opens the system's, and Node stops when it can't.
  // GOMAXPROCS bounds esbuild's threads.
  environment: { NODE_PATH: '{libraries}', OPENSSL_CONF: '/dev/null', GOMAXPROCS: '2' },
  read: ['/usr/share/nodejs', '/usr/share/icu'],
  imports: 'javascript',
  runtime_memory: 64,
  out_of_memory: 'heap out of memory|Array buffer allocation failed|Fatal JavaScript (out of memory|invalid size)',
  self_test: 'console.log("ok");',
} as const;

const RUN_NODE = ['{node}', '--max-old-space-size={heap}', '--max-semi-space-size=8', '--stack-size={stack_kib}'];

const NATIVE_OUT_OF_MEMORY = 'std::bad_alloc|memory allocation of \\d+ bytes failed|runtime: out of memory';

const COMMON_JS_GLOBALS = [
  'require: Object.assign(process.getBuiltinModule("module").createRequire(import.meta.url), { main: {} })',
  'module: {}',
  '__filename: import.meta.filename',
  '__dirname: import.meta.dirname',
];

const COMMON_GO_PACKAGES = [
  'bufio',
  'bytes',
  'container/heap',
  'container/list',
  'fmt',
  'io/ioutil',
  'log',
  'math/big',
  'math/rand',
  'runtime/debug',
  'sort',
  'strconv',
  'strings',
];

export const BUILT_IN_LANGUAGES: readonly Language[] = [
  {
    ...GCC,
    id: 'c',
    name: 'C',
    extensions: ['c'],
    compile: [
      'gcc',
      '-DONLINE_JUDGE',
      '-pthread',
      ...OLD_C_FLAGS,
      '-x',
      'c',
      '{source}',
      '-o',
      '{output}',
      '{flags}',
      '-lm',
    ],
    flags: ['-O2', '-std=gnu17'],
    install: 'gcc',
    self_test: '#include <stdio.h>\nint main(void) { puts("ok"); }',
  },
  {
    ...GCC,
    id: 'cpp',
    name: 'C++',
    extensions: ['cpp', 'cc', 'cxx', 'c++'],
    compile: ['g++', '-DONLINE_JUDGE', '-pthread', '-x', 'c++', '{source}', '-o', '{output}', '{flags}'],
    flags: ['-O2', '-std=gnu++20'],
    static_flags: ['-static', ...THREAD_FUNCTIONS.map((name) => `-Wl,-u,pthread_${name}`)],
    precompile: {
      header: 'bits/stdc++.h',
      arguments: ['-DONLINE_JUDGE', '-pthread', '{flags}', '-x', 'c++-header', '{source}', '-o', '{output}'],
    },
    out_of_memory: NATIVE_OUT_OF_MEMORY,
    install: 'g++',
    self_test: '#include <iostream>\nint main() { std::cout << "ok"; }',
  },
  {
    id: 'python',
    name: 'Python',
    extensions: ['py', 'py3'],
    compile: [
      'python3',
      '-I',
      '-S',
      '-X',
      'int_max_str_digits=0',
      '-c',
      'import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")',
      '{source}',
    ],
    run: ['python3', '-s', '-B', '{flags}', '{source}'],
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
  },
  {
    id: 'java',
    name: 'Java',
    extensions: ['java'],
    compile: [
      'javac',
      '-J-XX:+UseSerialGC',
      '-J-XX:TieredStopAtLevel=1',
      '-J-XX:-UsePerfData',
      '-J-Xmx1g',
      '-J-Xss64m',
      '-J-XX:ActiveProcessorCount=1',
      '-encoding',
      'UTF-8',
      '-proc:none',
      '-cp',
      '.:{libraries}',
      '{flags}',
      '-d',
      '{output}',
      '{source}',
    ],
    // The serial collector with a small young generation leaves nearly all the heap for live data.
    run: [
      'java',
      '-XX:+UseSerialGC',
      '-XX:NewRatio=15',
      '-Xms{heap}m',
      '-Xmx{heap}m',
      '-Xss{stack}m',
      '-XX:-UsePerfData',
      '-XX:ActiveProcessorCount=1',
      '-Xlog:disable',
      '-Dfile.encoding=UTF-8',
      '-DONLINE_JUDGE=true',
      '-cp',
      '{output}:{libraries}',
      '{entry}',
    ],
    read: ['{prefix}/conf', '{prefix}/release', '/etc/java*', '/etc/crypto-policies/back-ends/java.config'],
    imports: 'java',
    source_name: '{class}.java',
    runtime_memory: 44,
    out_of_memory: 'java\\.lang\\.OutOfMemoryError',
    install: 'a JDK (default-jdk)',
    self_test: 'class Main { public static void main(String[] args) { System.out.println("ok"); } }',
  },
  {
    id: 'rust',
    name: 'Rust',
    extensions: ['rs'],
    compile: [
      'rustc',
      '--crate-name=main',
      '--crate-type=bin',
      '--cfg',
      'ONLINE_JUDGE',
      '{flags}',
      '{source}',
      '-o',
      '{output}',
    ],
    flags: ['-O', '--edition', '2021'],
    run: ['{output}'],
    locate: ['--print', 'sysroot'],
    imports: 'rust',
    out_of_memory: NATIVE_OUT_OF_MEMORY,
    install: 'rustc',
    self_test: 'fn main() { println!("ok"); }',
  },
  {
    id: 'go',
    name: 'Go',
    extensions: ['go'],
    // Modules are off, or a go.mod above the cache would apply. That lowers the language version, and -lang= restores
    // it.
    compile: ['go', 'build', '-p', '2', '-buildmode=exe', '-gcflags=-lang=', '{flags}', '-o', '{output}', '{source}'],
    warm_up: {
      name: 'main.go',
      text: ['package main', ...COMMON_GO_PACKAGES.map((name) => `import _ "${name}"`), 'func main() {}'].join('\n'),
    },
    run: ['{output}'],
    environment: {
      CGO_ENABLED: '0',
      GO111MODULE: 'off',
      GOTOOLCHAIN: 'local',
      GOFLAGS: '-buildvcs=false',
      // Go 1.23 and later would try to start a telemetry daemon, and complain that they can't.
      GO_TELEMETRY_CHILD: '2',
      GOMAXPROCS: '2',
      GOMEMLIMIT: '{heap}MiB',
    },
    locate: ['env', 'GOROOT'],
    read: ['{prefix}/src', '{prefix}/pkg', '{prefix}/go.env', '{prefix}/VERSION', '/usr/share/go-*'],
    source_name: 'main.go',
    runtime_memory: 24,
    out_of_memory: NATIVE_OUT_OF_MEMORY,
    install: 'Go (golang-go)',
    self_test: 'package main\nimport "fmt"\nfunc main() { fmt.Println("ok") }',
  },
  {
    ...NODE,
    id: 'javascript',
    name: 'JavaScript',
    extensions: ['js', 'mjs', 'cjs'],
    // `node --check` passes any .js that starts like an ES module.
    compile: ['{esbuild}', '{source}', '--log-level=error', '--outfile={output}'],
    run: [...RUN_NODE, '--disable-warning=MODULE_TYPELESS_PACKAGE_JSON', '{flags}', '{source}'],
  },
  {
    ...NODE,
    id: 'typescript',
    name: 'TypeScript',
    extensions: ['ts', 'mts', 'cts'],
    // A module, so that top-level await works; the banner keeps CommonJS working. See also `markEntryModule`.
    compile: [
      '{esbuild}',
      '{source}',
      '--bundle',
      '--platform=node',
      '--format=esm',
      '--target=node20',
      `--banner:js=Object.assign(globalThis, { ${COMMON_JS_GLOBALS.join(', ')} });`,
      '--define:import.meta.main=false',
      '--tsconfig-raw={}',
      '--log-level=error',
      '{flags}',
      '--outfile={output}.mjs',
    ],
    run: [...RUN_NODE, '{output}.mjs'],
  },
  { id: EXECUTABLE, name: 'executable', extensions: [], run: ['{output}'], out_of_memory: NATIVE_OUT_OF_MEMORY },
];
