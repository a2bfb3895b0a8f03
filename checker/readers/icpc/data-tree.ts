import { MAX } from '../../base/limits.js';
import { UsageError } from '../../base/errors.js';
import { displayPath } from '../../base/paths.js';
import { listEntries, sortedBy } from '../../base/listing.js';
import { refuseMisnamedTest } from '../common/stored-tests.js';
import { type Config, readConfig } from './data-config.js';
import type { Metadata } from './metadata.js';

const VALID_NAME = /^\w[\w.-]*$/;
const TEST_FILE = /^(.+?)\.((?:in|ans)(?:\.statement|\.download)?|out|interaction|files|yaml|hint|desc)$/i;
const GROUP_FILE = /^(?:test_group|testdata)\.ya?ml$/i;

/** The files that share one base name. Not all such sets have an input. */
export interface DataTest {
  readonly name: string;
  /** By extension, in lower case. */
  readonly files: ReadonlyMap<string, string>;
  readonly config: Config;
  /** What its own YAML file says, if it has one. */
  readonly own: Config;
}

export interface DataFolder {
  /** Its path below data/. */
  readonly name: string;
  readonly path: string;
  /** What its own YAML file says, if it has one. */
  readonly own: Config | undefined;
  /** The same, with what it inherits. */
  readonly config: Config;
  /** In the format's order, by the bytes of their names. */
  readonly members: readonly (DataFolder | DataTest)[];
}

export function isFolder(member: DataFolder | DataTest): member is DataFolder {
  return 'members' in member;
}

export function listTestsBelow(folder: DataFolder | undefined): DataTest[] {
  return folder?.members.flatMap((member) => (isFolder(member) ? listTestsBelow(member) : member)) ?? [];
}

export function listFolders(folder: DataFolder): DataFolder[] {
  return [folder, ...folder.members.filter(isFolder).flatMap(listFolders)];
}

/** Reads data/. A file that the format ignores because of its name is noted in `ignored`. Legacy ignores none. */
export function readData(data: string, { constants, isLegacy }: Metadata, ignored: string[]): DataFolder {
  let files = 0;
  const read = (path: string, name: string, inherited: Config): DataFolder => {
    const entries = listEntries(path);
    // Links can make a small package endless.
    if ((files += entries.length) > MAX.packageFiles || name.split('/').length > MAX.folderDepth) {
      throw new UsageError(
        `${displayPath(path)}: past the limit of ${MAX.packageFiles} files or ${MAX.folderDepth} nested folders`,
      );
    }
    const [groupFile, second] = entries.filter((entry) => GROUP_FILE.test(entry.name));
    if (second)
      throw new UsageError(`${displayPath(path)}: it has both ${groupFile?.name ?? ''} and ${second.name}; keep one`);
    const own = groupFile && readConfig(groupFile.path, constants);
    const config = { ...inherited, ...own };
    const below = (part: string): string => (name === '' ? part.toLowerCase() : `${name}/${part}`);
    const folders: DataFolder[] = [];
    const stems = new Map<string, Map<string, string>>();
    for (const entry of entries.filter((other) => other !== groupFile)) {
      const [, stem, extension = ''] = TEST_FILE.exec(entry.name) ?? [];
      if (!isLegacy && !VALID_NAME.test(entry.name))
        ignored.push(`${displayPath(entry.path)} is ignored, since the format does not allow its name`);
      else if (entry.isFolder && extension.toLowerCase() !== 'files')
        folders.push(read(entry.path, below(entry.name), config));
      else if (stem)
        stems.set(stem, (stems.get(stem) ?? new Map<string, string>()).set(extension.toLowerCase(), entry.path));
      else if (/^(?:sample|secret)(?:\/|$)/.test(name)) refuseMisnamedTest(entry);
    }
    const tests = Array.from(stems, ([stem, found]): DataTest => {
      const ofTest = found.has('in') && found.has('yaml') ? readConfig(found.get('yaml'), constants) : undefined;
      return { name: below(stem), files: found, config: ofTest ? { ...config, ...ofTest } : config, own: ofTest ?? {} };
    });
    return { name, path, own, config, members: sortedBy([...tests, ...folders], (member) => member.name) };
  };
  return read(data, '', {});
}
