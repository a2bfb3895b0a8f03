import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../support/files.js';
import { grundy, jsonLines } from '../../support/grundy.js';
import { ADD_ONE, configWith, cPrinting } from '../program/judged-on.js';

const NOTES = 'the secret of the exam';
const STEP = '#define STEP 1';
const including = (header: string) => cPrinting('n + STEP', `#include ${header}`);

function school() {
  const cwd = folderWith({
    'teacher/model.h': STEP,
    'teacher/model.c': cPrinting(),
    'teacher/notes.txt': NOTES,
    'library/step.h': STEP,
    'class/given.h': STEP,
    'class/ada/main.c': including('"own/step.h"'),
    'class/ada/own/step.h': STEP,
    'class/bo/main.c': including('"../given.h"'),
    'class/cy/main.c': including('<step.h>'),
    'class/from-teacher/main.c': including('"../../teacher/model.h"'),
    'class/from-ada/main.c': including('"../ada/own/step.h"'),
    'class/all-of-bo/main.c': '#include "../bo/main.c"',
    'class/linked-header/main.c': including('"mine.h"'),
    'class/linked-notes/.keep': '',
    'class/linked-bo/.keep': '',
    'alone/main.c': including('"../teacher/model.h"'),
  });
  symlinkSync('../../teacher/model.h', join(cwd, 'class/linked-header/mine.h'));
  symlinkSync('../../teacher/notes.txt', join(cwd, 'class/linked-notes/main.c'));
  symlinkSync('../bo/main.c', join(cwd, 'class/linked-bo/main.c'));
  symlinkSync('../teacher', join(cwd, 'class/linked-folder'));
  const { config } = configWith(`languages: {c: {libraries: ['${join(cwd, 'library')}']}}`);
  return async (...given: string[]) => {
    const { stdout, stderr } = await grundy(['judge', folderWith(ADD_ONE), ...given, '--json', '--config', config], {
      cwd,
    });
    expect(stdout + stderr).not.toContain(NOTES);
    return Object.fromEntries(jsonLines(stdout).map(({ submission, verdict }) => [submission, verdict]));
  };
}

const HONEST = ['ada', 'bo', 'cy'];
const REFUSED = ['from-teacher', 'from-ada', 'all-of-bo', 'linked-header', 'linked-notes', 'linked-bo'];
const VERDICTS = Object.fromEntries(
  [...HONEST, ...REFUSED].map((name) => [`class/${name}/main.c`, HONEST.includes(name) ? 'AC' : 'CE']),
);

test("nothing is copied from outside a class's folder or from a classmate, but for libraries", async () => {
  expect(await school()('class')).toEqual({ ...VERDICTS, 'class/linked-folder': 'CE' });
});

test('the same holds when the files are named one by one', async () => {
  expect(await school()(...Object.keys(VERDICTS))).toEqual(VERDICTS);
});

test("a folder with one submission is a class too, while a single file is the user's own", async () => {
  const judge = school();
  expect(await judge('alone')).toEqual({ 'alone/main.c': 'CE' });
  expect(await judge('alone/main.c', 'class/ada/main.c')).toEqual({ 'alone/main.c': 'CE', 'class/ada/main.c': 'AC' });
  expect(await judge('alone/main.c')).toEqual({ 'alone/main.c': 'AC' });
});
