/** Builds C and C++ with sanitizers so that they work in the sandbox. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Compilation } from './compile.js';
import type { Language } from './language.js';

/** Where a stack trace says that a program's own sources are. */
export const SOURCE_ROOT = '/submission/';

const DEBUG_FLAGS = [
  '-g',
  '-O1',
  '-fno-omit-frame-pointer',
  '-fsanitize=address,undefined',
  '-fno-sanitize-recover=all',
  // Not _GLIBCXX_DEBUG, which makes a binary search take linear time.
  '-D_GLIBCXX_ASSERTIONS',
  // Under a newer kernel's address randomization, an older sanitizer can't start a position-independent executable.
  '-no-pie',
];

const SUPPORT_NAME = '.sanitizers.c';

// The sanitizers would read their options from /proc/self/environ, so they are linked in. The leak detector needs ptrace.
const SUPPORT = `#define WEAK(declaration) declaration __attribute__((weak)); declaration
#define TRACE "stack_trace_format='#%n %S'"
#ifdef __cplusplus
extern "C" {
#endif
WEAK(int __lsan_is_turned_off(void)) { return 1; }
WEAK(const char *__ubsan_default_options(void)) { return "print_stacktrace=1:" TRACE; }
WEAK(const char *__asan_default_options(void)) {
  return "handle_abort=1:handle_sigill=1:print_legend=0:quarantine_size_mb=64:malloc_context_size=8:" TRACE;
}
#ifdef __cplusplus
}
#endif
`;

/** The language with the sanitizers and the library's assertions on, if it is C or C++. */
export function withSanitizers(language: Language): Language | undefined {
  return language.imports === 'c' ? { ...language, flags: [...(language.flags ?? []), ...DEBUG_FLAGS] } : undefined;
}

export function isSanitized({ command, language: { flags = [], imports } }: Compilation): boolean {
  return imports === 'c' && [...command, ...flags].some((flag) => flag.startsWith('-fsanitize'));
}

export function withSanitizerSupport(compilation: Compilation): Compilation {
  const { folder, command } = compilation;
  writeFileSync(join(folder, SUPPORT_NAME), SUPPORT);
  return {
    ...compilation,
    command: [...command, SUPPORT_NAME, `-fdebug-prefix-map=${folder}=${SOURCE_ROOT.slice(0, -1)}`],
  };
}
