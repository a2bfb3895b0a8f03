/** The `build` and `run` scripts of exported validators. They are POSIX shell, as the format asks. */
import { ACCEPTED, REJECTED } from '../tools/protocols/icpc.js';
import { POINTS, REJECTIONS } from '../tools/protocols/testlib.js';

export function shellQuote(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

/** A shell expression for a file in the script's own folder, whatever the working directory is. */
export function scriptRelativePath(name: string): string {
  return `"$(dirname "$0")"/${shellQuote(name)}`;
}

function script(lines: readonly string[]): string {
  return ['#!/bin/sh', ...lines, ''].join('\n');
}

/** Written even with no commands, since problemtools looks for `run` only if there is a `build`. */
export function buildScript(commands: readonly string[]): string {
  return script(['set -e', ...commands]);
}

export function plainScript(command: string): string {
  return script([`exec ${command} "$@"`]);
}

export function testlibValidatorScript(validator: string): string {
  return script([`${validator} "$@" || exit ${REJECTED}`, `exit ${ACCEPTED}`]);
}

/** Adapts a testlib interactor, checker or both to the ICPC protocol. Points would be lost in a scored package, so they are JE. */
export function testlibScript(interactor: string | undefined, checker: string | undefined, isScored: boolean): string {
  return script([
    'input=$1 answer=$2 output=$3/output message=$3/judgemessage.txt',
    'shift 3',
    `trap 'rm -f "$output"' EXIT`,
    `trap '' PIPE`,
    'judge() {',
    '  "$@" 2> "$message"',
    '  status=$?',
    `  grep -Eq '^(partially correct|Traceback) [(]' "$message" && exit 1`,
    '  case $status in',
    '    0) ;;',
    isScored
      ? `    ${POINTS}) exit 1 ;;`
      : `    ${POINTS}) grep -Eq '^points [0.]+( |$)' "$message" && exit ${REJECTED} ;;`,
    `    ${REJECTIONS.join('|')}) exit ${REJECTED} ;;`,
    '    *) exit 1 ;;',
    '  esac',
    '}',
    ...(interactor ? [': > "$output"', `judge ${interactor} "$input" "$output" "$answer"`] : ['cat > "$output"']),
    ...(checker ? [`judge ${checker} "$input" "$output" "$answer" "$@" > /dev/null`] : []),
    `exit ${ACCEPTED}`,
  ]);
}
