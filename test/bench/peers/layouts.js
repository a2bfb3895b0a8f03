// Writes a workload to disk in the layout that each tool reads.
import { chmodSync, readFileSync } from 'node:fs';
import { fileWith, inScratch } from '../measure.js';

function writeTests(folder, tests, answerExtension) {
  for (const [index, { input, answer }] of tests.entries()) {
    const stem = `${folder}/${String(index).padStart(4, '0')}`;
    fileWith(`${stem}.in`, input);
    fileWith(`${stem}.${answerExtension}`, answer);
  }
}

export function plainFolder(owner, { id, tests }) {
  writeTests(`${owner}/${id}`, tests, 'out');
  return inScratch(`${owner}/${id}`);
}

/** A package's program that needs no compiling, so that each tool runs the very same binary. */
export function addPrebuilt(folder, program) {
  for (const [name, content] of Object.entries({ build: '#!/bin/sh\n', run: readFileSync(program) }))
    chmodSync(fileWith(`${folder}/${name}`, content), 0o755);
}

const UUID = '5c1b1f0e-6f0b-4a55-9d4e-1f3f4b6a7c80';

const FORMATS = {
  legacy: {
    keys: (isInteractive) => ({
      validation: isInteractive ? 'custom interactive' : 'default',
      limits: { memory: 256 },
    }),
    statement: 'problem_statement',
    validator: 'output_validators/interactor',
  },
  '2025-09': {
    keys: (isInteractive) => ({
      problem_format_version: '2025-09',
      type: isInteractive ? 'interactive' : 'pass-fail',
      limits: { time_limit: 1, memory: 256 },
    }),
    statement: 'statement',
    validator: 'output_validator',
  },
};

export function icpcPackage(owner, { id, tests, program, interactor }, format) {
  const folder = `${owner}/${id}`;
  const { keys, statement, validator } = FORMATS[format];
  fileWith(`${folder}/problem.yaml`, JSON.stringify({ name: id, uuid: UUID, ...keys(Boolean(interactor)) }));
  fileWith(`${folder}/${statement}/problem.en.tex`, `\\problemname{${id}}\n`);
  writeTests(`${folder}/data/secret`, tests, 'ans');
  addPrebuilt(`${folder}/submissions/accepted/solution`, program);
  if (interactor) addPrebuilt(`${folder}/${validator}`, interactor);
  return inScratch(folder);
}
