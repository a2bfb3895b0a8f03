import { resolve } from 'node:path';
import { SourceError } from '../base/errors.js';
import { findProgram } from '../base/find-program.js';
import { extensionOf } from '../base/paths.js';
import { listJudgingCode, type Problem } from '../problem/problem.js';
import type { Languages } from '../program/config.js';
import { addFlags } from '../program/language.js';
import { resolveSourceFile, type SourceFile } from '../program/source-file.js';
import { detectLanguageId } from '../readers/icpc/language-codes.js';

/** glibc reads `%I64d` as a 32-bit integer that is 64 columns wide, and says nothing. */
function withStandardFormats(source: string): string {
  return source.replaceAll(/(%[-+ #0*]*\d*(?:\.\d+)?)I64(?=[diouxX])/g, '$1ll');
}

/** Like `resolveSourceFile`, but one of the problem's own sources is built in the dialect that its package names. */
export function identifySource(
  problem: Problem,
  path: string,
  languages: Languages,
  languageId?: string,
  advice?: string,
): SourceFile {
  // A Python 2 checker may also run under Python 3, but would divide differently.
  const isJudgingCode = listJudgingCode(problem).some((code) => code.path === path);
  const byFirstLine = isJudgingCode ? detectLanguageId(path) : undefined;
  const dialect = problem.build.dialects?.[resolve(path)] ?? {};
  const { standard, isForWindows, isDelphi = extensionOf(path) === 'dpr' } = dialect;
  const wanted = dialect.language ?? byFirstLine ?? (dialect.prefersPypy && findProgram('pypy3') ? 'pypy' : undefined);
  if (languageId === undefined && wanted !== undefined && !languages.some(({ id }) => id === wanted))
    throw new SourceError(path, `it is in the language "${wanted}", which the configuration file does not add`);
  const file = resolveSourceFile(path, languages, languageId ?? wanted, advice);
  const { language } = file;
  if (language.id === 'pascal' && isDelphi) return { ...file, language: addFlags(language, ['-Mdelphi']) };
  if (language.imports !== 'c') return file;
  const forSubmissions = isJudgingCode ? undefined : problem.build.standards?.[language.id];
  const chosen = (language.id === 'cpp' ? standard : undefined) ?? forSubmissions;
  return {
    ...file,
    language: chosen === undefined ? language : addFlags(language, [`-std=${chosen}`]),
    rewrite: isForWindows ? withStandardFormats : undefined,
  };
}
