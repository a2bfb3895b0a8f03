// npm run bench [-- NAME...], or for outside data, npm run bench -- NAME FOLDER [WORK_FOLDER]
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { coldTests, secondVerify } from './catalogue.js';
import { codeflaws } from './outside/codeflaws.js';
import { hardenCodeflaws } from './outside/hardening.js';
import { libraryChecker } from './outside/library-checker.js';
import { realPackages } from './outside/packages.js';
import { grade } from './grade.js';
import { gradebookGrowth } from './gradebook.js';
import { plagiarism } from './outside/plagiarism.js';
import { inference } from './inference.js';
import { largeFiles, manyTests, samples } from './judge.js';
import { library } from './library.js';
import { coldVerify, manySubmissions } from './many-submissions.js';
import { mutantBuilds } from './mutants.js';
import { largePackage, outputValidator } from './packages.js';
import { peers } from './peers/peers.js';
import { busyContest, scoreboardGrowth } from './server.js';
import { similarGrowth } from './similar.js';
import { smallest } from './smallest.js';
import { forks, sameFindings, shrinking, stress, stressMemory } from './stress.js';
import { verifyAgain } from './verify-again.js';
import { simulatedWorkers } from './workers.js';

const BENCHMARKS = {
  manyTests,
  samples,
  manySubmissions,
  coldVerify,
  grade,
  library,
  largeFiles,
  coldTests,
  secondVerify,
  verifyAgain,
  stress,
  stressMemory,
  sameFindings,
  forks,
  shrinking,
  smallest,
  inference,
  mutantBuilds,
  outputValidator,
  largePackage,
  busyContest,
  scoreboardGrowth,
  gradebookGrowth,
  simulatedWorkers,
  similarGrowth,
  peers,
};
const ON_OUTSIDE_DATA = { codeflaws, hardenCodeflaws, libraryChecker, realPackages, plagiarism };
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);

if (Object.hasOwn(ON_OUTSIDE_DATA, names[0]) && names.length > 1) {
  await ON_OUTSIDE_DATA[names[0]](...names.slice(1, 3).map((folder) => resolve(process.env.INIT_CWD ?? '', folder)));
} else if (names.every((name) => Object.hasOwn(BENCHMARKS, name))) {
  console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
  for (const name of names) await BENCHMARKS[name]();
} else {
  console.error(`The benchmarks are: ${Object.keys(BENCHMARKS).join(', ')}.`);
  console.error(`These need the folder of their data: ${Object.keys(ON_OUTSIDE_DATA).join(', ')}.`);
  process.exitCode = 2;
}
