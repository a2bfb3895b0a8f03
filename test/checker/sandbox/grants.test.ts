import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { computeGrants } from '../../../checker/sandbox/grants.js';
import { folderWith } from '../../support/files.js';

const root = folderWith({
  'lib/libc.so': '',
  'lib/modules/grundy/answer': '',
  'lib/modules/grundy-extra/index.js': '',
  'etc/java-17/conf': '',
  'etc/secret': '',
});
symlinkSync('modules/grundy', join(root, 'lib', 'shortcut'));
symlinkSync('lib', join(root, 'lib64'));

const INSTALL = 'lib/modules/grundy';
const AROUND_INSTALL = ['lib/libc.so', 'lib/modules/grundy-extra'];

test.for([
  ['a folder with nothing hidden in it is one grant', ['lib'], ['etc'], ['lib']],
  ['a folder above a hidden one is granted around it', ['lib'], [INSTALL], AROUND_INSTALL],
  ['so is a link to that folder', ['lib64'], [INSTALL], AROUND_INSTALL],
  ['several folders can be hidden', ['.'], [INSTALL, 'etc'], AROUND_INSTALL],
  ['a hidden folder is not granted, nor a link to it', [INSTALL, 'lib/shortcut'], [INSTALL], []],
  ['a toolchain inside a hidden home is granted', ['lib'], ['.', INSTALL], AROUND_INSTALL],
  ['missing, repeated and covered paths are dropped', ['absent', 'lib', 'lib64', 'lib/modules'], [], ['lib']],
  ['a star matches in the last part', ['etc/java*', 'absent/*'], [], ['etc/java-17']],
] as [string, string[], string[], string[]][])('%s', ([, wanted, hidden, granted]) => {
  const below = (paths: string[]) => paths.map((path) => join(root, path));
  const grants = computeGrants(below(wanted), below(hidden));
  expect(
    grants
      .filter((grant) => typeof grant === 'string')
      .map((path) => relative(root, path))
      .sort(),
  ).toEqual(granted);
});
