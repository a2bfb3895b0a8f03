// npm run bench [-- NAME...]
import { availableParallelism, cpus } from 'node:os';
import { coldTests, secondVerify } from './catalogue.js';
import { largeFiles, manyTests, samples } from './judge.js';
import { coldVerify, manySubmissions } from './many-submissions.js';
import { largePackage, outputValidator } from './packages.js';
import { peers } from './peers/peers.js';
import { busyContest, scoreboardGrowth } from './server.js';
import { smallest } from './smallest.js';
import { forks, shrinking, stress, stressMemory } from './stress.js';
import { simulatedWorkers } from './workers.js';

const BENCHMARKS = {
  manyTests,
  samples,
  manySubmissions,
  coldVerify,
  largeFiles,
  coldTests,
  secondVerify,
  stress,
  stressMemory,
  forks,
  shrinking,
  smallest,
  outputValidator,
  largePackage,
  busyContest,
  scoreboardGrowth,
  simulatedWorkers,
  peers,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);

if (names.every((name) => Object.hasOwn(BENCHMARKS, name))) {
  console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
  for (const name of names) await BENCHMARKS[name]();
} else {
  console.error(`The benchmarks are: ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exitCode = 2;
}
