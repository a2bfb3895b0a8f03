import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { readContest } from '../../../checker/server/imports/contest-yaml.js';
import { closedObject, stringSchema, argumentsSchema, YamlFile } from '../../../checker/base/yaml-file.js';
import { fileWith } from '../../support/files.js';

const SCHEMA = z.partial(
  closedObject({
    text: z.string(),
    list: z.nullish(argumentsSchema),
    count: z.number(),
    map: z.record(z.string(), stringSchema),
  }),
);

const parsed = (yaml) => new YamlFile(fileWith('a.yaml', yaml)).parse(SCHEMA);

test.for([
  ['text: 2030.10', { text: '2030.10' }],
  ['list: [007, 1.0, 1000000000000000007, 1e-6]', { list: ['007', '1.0', '1000000000000000007', '1e-6'] }],
  ['list: [0x1F, +5, True, null, ~, .inf, "7", a]', { list: ['0x1F', '+5', 'True', 'null', '~', '.inf', '7', 'a'] }],
  ['list: 010', { list: ['010'] }],
  ['list:', { list: null }],
  ['map: {007: 1.50, 7: 2}', { map: { '007': '1.50', 7: '2' } }],
  ['count: &n 010\ntext: *n', { count: 10, text: '010' }],
])('where a string is wanted, a scalar keeps its spelling: %s', ([yaml, value]) => {
  expect(parsed(yaml)).toEqual(value);
});

test.for(['text:', 'text: [1]', 'count: "1"', '5'])('%s is still refused', (yaml) => {
  expect(() => parsed(yaml)).toThrow(/a\.yaml:1: .*expected/);
});

test('a contest keeps its id, name and entrants as they are spelt', () => {
  const yaml = 'id: 007\nname: 2030.10\nstart: 2030-01-01 10:00Z\nminutes: 60\nproblems: [nim]\nentrants: [0012]\n';
  expect(readContest(fileWith('c.yaml', yaml))).toMatchObject({ id: '007', name: '2030.10', entrants: ['0012'] });
});

test('a file that is not UTF-8 is refused by name', () => {
  expect(() => parsed(Buffer.from('text: \xb1\xc8\xc8\xfc\n', 'latin1'))).toThrow(/a\.yaml: the file is not UTF-8/);
});
