import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { UsageError } from '../../../checker/base/errors.js';
import { installPath } from '../../../checker/base/install.js';
import { loadLanguages } from '../../../checker/program/config.js';
import { PLACEHOLDERS } from '../../../checker/program/language.js';
import { BUILT_IN_LANGUAGES } from '../../../checker/program/languages.js';
import { fileWith, folderWith } from '../../support/files.js';
import { needs } from '../../support/grundy.js';
import { configWith, cPrinting, judgedOn } from './judged-on.js';

const MANUAL = readFileSync(installPath('docs', 'languages.md'), 'utf8');
const EXAMPLE = /adds Perl:\s+```yaml\n([^]*?)```/.exec(MANUAL)![1];

afterEach(() => vi.unstubAllEnvs());

test("the manual's example changes C++ and adds Perl", async () => {
  const folder = folderWith({ 'config.yaml': EXAMPLE, 'library/one.h': '#define ONE 1' });
  const options = { config: join(folder, 'config.yaml') };
  const cpp = cPrinting('n + ONE', '#include <one.h>\nstatic_assert(__cplusplus == 201703);');
  expect(await judgedOn('a.cpp', cpp, options)).toMatchObject({ verdict: 'AC' });
  const perl = 'use strict;\nuse List::Util "sum";\nprint sum(<STDIN>, 1);';
  expect(await judgedOn('a.pl', perl, options)).toMatchObject({ language: 'perl', verdict: 'AC' });
  expect(await judgedOn('a.pl', 'print (', options)).toMatchObject({ verdict: 'CE' });
});

test("the manual gives each language's extensions and flags, and each placeholder", () => {
  for (const name of PLACEHOLDERS) expect(MANUAL).toContain(`\`{${name}}\``);
  for (const { id, extensions, flags = [] } of BUILT_IN_LANGUAGES) {
    const row = MANUAL.split('\n').find((line) => line.startsWith(`| \`${id}\``));
    expect(row, id).toContain(extensions.join(' '));
    expect(row, id).toContain(flags.join(' '));
  }
});

test('a run is given the placeholders and the environment', async () => {
  const options = configWith(`languages:
  shell: {extensions: .SH, run: 'sh {source} {memory} {heap} {stack} {stack_kib} {flags}', flags: a b,
    runtime_memory: 30, environment: {MINE: '{heap}m'}}`);
  const tests = { '1.in': '', '1.out': '6 100 70 100 102400 a b 70m 1' };
  const result = await judgedOn('a.sh', 'echo $# $* $MINE $ONLINE_JUDGE', { ...options, memoryLimit: 100 }, tests);
  expect(result).toMatchObject({ verdict: 'AC' });
});

test('Java takes flags for its compiler', async (context) => {
  await needs(context, 'java');
  const result = await judgedOn('a.java', 'record Main() {}', configWith('languages: {java: {flags: --release 11}}'));
  expect(result).toMatchObject({ verdict: 'CE', message: expect.stringContaining('record') });
});

test('a language that is not installed is JE, and says what to install', async () => {
  const options = configWith('languages: {x: {extensions: x, run: "no-such-program {source}", install: the X kit}}');
  expect(await judgedOn('a.x', '', options)).toMatchObject({
    verdict: 'JE',
    message: 'x is not installed: no-such-program is not on PATH. Install the X kit.',
  });
});

test("the user's own file is found, and may be saved with a BOM and CRLF", () => {
  const saved = '\uFEFFlanguages:\r\n\r\n  CPP:\r\n    flags: -O0\r\n';
  vi.stubEnv('GRUNDY_CONFIG', '');
  vi.stubEnv('XDG_CONFIG_HOME', folderWith({ 'grundy/config.yaml': saved }));
  expect(loadLanguages().filter(({ id }) => id === 'cpp')).toMatchObject([{ flags: ['-O0'], name: 'C++' }]);
});

test.for([
  ['languages:\n  cpp:\n    flag: -O2', '3: unknown key "flag". Did you mean "flags"?'],
  ['# mine\nlanguage:\n  cpp: {}', '2: unknown key "language". Did you mean "languages"?'],
  ['languages:\n  c: {}\n  pyton:\n    flags: -O', '3: "pyton" is a new language'],
  ['languages:\n  cpp:\n    flags: -O2\n   name: x', '4: '],
  ['languages:\n  cpp:\n    flags: {a: 1}', '3: languages.cpp.flags: expected a list of words'],
  ['languages:\n  cpp:\n    run: []', '3: languages.cpp.run: expected a program'],
  ['languages:\n  cpp:\n    out_of_memory: (', '3: languages.cpp.out_of_memory: not a regular expression'],
  ['languages:\n  c: {}\n  CPP:\n    libraries: [/no/such]', '4: /no/such is not a folder'],
  ['languages:\n  cpp:\n    compile: g++ {sorce}', '3: unknown placeholder {sorce}. Did you mean "source"?'],
  ['languages:\n  cpp:\n    run: [./a, {source}]', '3: languages.cpp.run: expected a list of words'],
])('%j is refused at its line', ([yaml, message]) => {
  const load = () => loadLanguages(fileWith('config.yaml', yaml));
  expect(load).toThrow(UsageError);
  expect(load).toThrow(`config.yaml:${message}`);
});

test('a missing file that was asked for is refused', () => {
  expect(() => loadLanguages(join(folderWith(), 'mine.yaml'))).toThrow(/mine\.yaml: no such file/i);
});
