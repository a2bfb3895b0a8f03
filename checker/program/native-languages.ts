/** The languages that compile to an executable. */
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

const NATIVE_OUT_OF_MEMORY = 'std::bad_alloc|memory allocation of \\d+ bytes failed|runtime: out of memory';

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

export const C: Language = {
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
};

export const CPP: Language = {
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
};

export const RUST: Language = {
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
};

export const GO: Language = {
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
};

export const PASCAL: Language = {
  id: 'pascal',
  name: 'Pascal',
  extensions: ['pas', 'pp', 'dpr', 'lpr'],
  // Only errors are printed.
  compile: ['fpc', '-l-', '-v0', '-ve', '-Sgic', '-dONLINE_JUDGE', '{flags}', '-o{output}', '{source}'],
  flags: ['-O2'],
  define: ['-d{macro}'],
  run: ['{output}'],
  read: ['/etc/fpc*', '{prefix}/etc/fpc.cfg'],
  imports: 'pascal',
  // Under its own name, a solution called math.pas would use itself.
  source_name: 'main.pas',
  out_of_memory: 'Runtime error 203 |EOutOfMemory',
  install: 'Free Pascal (fp-compiler)',
  self_test: "begin writeln('ok') end.",
};

export const PREBUILT: Language = {
  id: EXECUTABLE,
  name: 'executable',
  extensions: [],
  run: ['{output}'],
  out_of_memory: NATIVE_OUT_OF_MEMORY,
};
