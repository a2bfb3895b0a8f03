#!/usr/bin/env bash
# Checks the supervisor's formatting, and compiles it with warnings as errors for each architecture that has a
# compiler.
set -euo pipefail
cd "$(dirname "$0")/../checker/sandbox/supervisor"

clang-format --dry-run --Werror ./*.c ./*.h
for compiler in cc $(type -p aarch64-linux-gnu-gcc x86_64-linux-gnu-gcc); do
  for source in ./*.c; do
    "$compiler" -std=gnu11 -O2 -Wall -Wextra -Wshadow -Wstrict-prototypes -Werror -c "$source" -o /dev/null
  done
done
