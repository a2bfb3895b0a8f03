import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { loadProblem } from '../../checker/readers/load.js';
import { verify, type VerifyOptions } from '../../checker/verify/verify.js';
import { type Files, fileWith, folderWith } from './files.js';
import { cSource } from './programs.js';

export const ECHO = cSource('for (int c; (c = getchar()) != EOF;) putchar(c);');

export const NEW = 'problem_format_version: 2025-09\nlimits: {time_limit: 5}\n';
export const LEGACY = 'limits: {time_limit: 5}\n';

/** The files of tests below data/. Each is an input and an answer, or one text for both. */
export function data(tests: Record<string, string | number | readonly [string, string]>): Files {
  return Object.fromEntries(
    Object.entries(tests).flatMap(([name, test]) => {
      const [input, answer] = Array.isArray(test) ? test : [test, test];
      return [
        [`data/${name}.in`, `${input}\n`],
        [`data/${name}.ans`, `${answer}\n`],
      ];
    }),
  );
}

export function icpcPackage(yaml: string, ...files: Files[]) {
  return folderWith(Object.assign({ 'problem.yaml': yaml }, ...files));
}

/** An output validator that runs each test's answer as a shell script, so that the test says how it ends. */
export const OBEDIENT = { 'output_validator/run': '#!/bin/sh\n. "$2"\n' };

/** A zip of these files, in this order. A value with `to` is a symbolic link. */
export function zipOf(files: Files | Record<string, { to: string }>, options?) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files))
    zip.addBuffer(Buffer.from(content.to ?? content), name, { mode: content.to ? 0o120777 : 0o100644 });
  zip.end(options);
  return buffer(zip.outputStream);
}

export async function archiveOf(files: Parameters<typeof zipOf>[0], name = 'packed.zip') {
  return fileWith(name, await zipOf(files));
}

/** A problem's verification, with each finding as one line and the types of the events. */
export async function verified(folder: string, options: VerifyOptions = {}) {
  const events = [];
  for await (const event of verify(await loadProblem(folder), options)) events.push(event);
  const { verification } = events.at(-1);
  const findings = verification.audits.flatMap(({ name, findings }) =>
    findings.map(({ severity, message }) => `${name} ${severity}: ${message.replaceAll(`${folder}/`, '')}`),
  );
  return { ...verification, findings, events: events.map(({ type }) => type) };
}
