import { cpSync, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { tinyTests } from './judge.js';
import {
  atMost,
  fileWith,
  grundy,
  inProject,
  inScratch,
  medians,
  NIM_SOLUTION,
  peakMib,
  report,
  staticBinary,
} from './measure.js';

const SPEC = 'problem_format_version: 2025-09\nlimits: {time_limit: 10}\n';
const VALIDATOR = inProject('test/bench/programs/tokens.cpp');

function tinyPackage(count, hasValidator) {
  const name = `package-${count}-${hasValidator}`;
  fileWith(`${name}/problem.yaml`, SPEC);
  cpSync(tinyTests(count), inScratch(`${name}/data/secret`), { recursive: true });
  if (hasValidator) cpSync(VALIDATOR, inScratch(`${name}/output_validator/tokens.cpp`));
  return name;
}

export async function outputValidator() {
  const nim = await staticBinary(NIM_SOLUTION, 'nim-binary');
  const few = 500;
  const many = 5000;
  const judging = (folder) => () => grundy(['judge', folder, nim]);
  const time = await medians({
    fewCompared: judging(tinyPackage(few, false)),
    manyCompared: judging(tinyPackage(many, false)),
    fewValidated: judging(tinyPackage(few, true)),
    manyValidated: judging(tinyPackage(many, true)),
  });
  const validated = time.manyValidated - time.fewValidated;
  const compared = time.manyCompared - time.fewCompared;
  report(
    'one more tiny test, a C++ output validator / the default comparison',
    [validated / (many - few), compared / (many - few), 'ms'],
    atMost(2.5),
  );
}

/** Pairs of a number of tests and the size of each one's input and answer, in bytes. They total 1 GB. */
const SIZES = [
  [4, 50e6],
  [50, 4e6],
  [2000, 50e3],
];

export async function largePackage() {
  const copy = await staticBinary(inProject('test/bench/programs/copy.c'), 'copy');
  const zip = new ZipFile();
  zip.addBuffer(Buffer.from(SPEC), 'problem.yaml');
  zip.addFile(VALIDATOR, 'output_validator/tokens.cpp');
  for (const [count, bytes] of SIZES) {
    const file = fileWith(`text-${bytes}`, '123456789\n'.repeat(bytes / 10));
    for (let test = 0; test < count; test++)
      for (const end of ['in', 'ans'])
        zip.addFile(file, `data/secret/${bytes}-${test}.${end}`, { compressionLevel: 1 });
  }
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(inScratch('large.zip')));
  const megabytes = (await peakMib(['judge', 'large.zip', copy])) * 2 ** 20 * 1e-6;
  report("the judge's memory, to unpack and judge a package of 1 GB / 300 MB", [megabytes, 300, 'MB'], atMost(1));
}
