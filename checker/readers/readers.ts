/** The formats that describe themselves. A folder in none of them is read as plain tests. */
import type { Entry } from '../base/listing.js';
import type { YamlFile } from '../base/yaml-file.js';
import type { Problem } from '../problem/problem.js';
import { LIBRARY_CHECKER_NAME, POLYGON_NAME } from './common/detect.js';
import { isHydroProblem } from './common/hydro-files.js';
import { requireContained } from './common/containment.js';
import { readGrundyFolder } from './grundy/folder.js';
import { readFormatVersion } from './grundy/spec.js';
import { findTestsBeside } from './grundy/tests-beside.js';

const GRUNDY_MODULE = /^(?:input|reference|check|interact)\.ts$/i;

export interface ProblemFolder {
  readonly path: string;
  readonly entries: readonly Entry[];
  /** Its problem.yaml, if it has one. */
  readonly spec: YamlFile | undefined;
}

export interface Reader {
  readonly detect: (folder: ProblemFolder) => boolean;
  readonly read: (folder: ProblemFolder) => Promise<Problem> | Problem;
}

function findEntry({ entries }: ProblemFolder, pattern: RegExp): string | undefined {
  return entries.find(({ name }) => pattern.test(name))?.path;
}

/** The first that detects a folder reads it. A package's reader is loaded on demand, so that other problems start no slower. */
export const READERS: readonly Reader[] = [
  {
    // Read as a package, a folder that only lacks "grundy: 1" would be judged without its TypeScript.
    detect: (folder) =>
      folder.spec !== undefined &&
      (readFormatVersion(folder.spec) !== undefined || findEntry(folder, GRUNDY_MODULE) !== undefined),
    read: ({ path, spec }) => readGrundyFolder(path, spec as YamlFile),
  },
  {
    detect: (folder) => !folder.spec && findEntry(folder, POLYGON_NAME) !== undefined,
    async read(folder) {
      requireContained(folder.path);
      const { readPolygonPackage } = await import('./polygon/package.js');
      return readPolygonPackage(folder.path, findEntry(folder, POLYGON_NAME) as string);
    },
  },
  {
    detect: (folder) => !folder.spec && findEntry(folder, LIBRARY_CHECKER_NAME) !== undefined,
    async read(folder) {
      requireContained(folder.path);
      const { readLibraryCheckerProblem } = await import('./library-checker/problem.js');
      return readLibraryCheckerProblem(folder.path, findEntry(folder, LIBRARY_CHECKER_NAME) as string);
    },
  },
  {
    detect: ({ path, entries, spec }) => isHydroProblem(path, entries, spec?.value),
    async read({ path, entries, spec }) {
      requireContained(path);
      const { readHydroProblem } = await import('./hydro/package.js');
      return readHydroProblem(path, entries, spec);
    },
  },
  {
    detect: ({ path, entries, spec }) => spec !== undefined && findTestsBeside(path, entries) !== undefined,
    read: ({ path, spec }) => readGrundyFolder(path, spec as YamlFile),
  },
  {
    // DOMjudge's variant need not have a problem.yaml.
    detect: () => true,
    async read({ path, spec }) {
      requireContained(path);
      const { readIcpcPackage } = await import('./icpc/package.js');
      return readIcpcPackage(path, spec);
    },
  },
];
