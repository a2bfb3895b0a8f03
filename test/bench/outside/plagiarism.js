// `grundy similar` beside Dolos, on labelled data. The data folder holds one or both of these:
//   IR-Plag-Dataset/                      from github.com/oscarkarnalim/sourcecodeplagiarismdataset
//   fire14-source-code-training-dataset/  SOCO 2014's training set, with c/, java/ and the two .qrel files
// Dolos is measured if @dodona/dolos-lib is installed in the work folder. It runs with its default options.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { atLeast, fileWith, report } from '../measure.js';
import { openWork } from './cases.js';

const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;
const keyOf = (a, b) => [basename(a), basename(b)].sort().join(' ');
const listPairs = (items) => items.flatMap((b, at) => items.slice(0, at).map((a) => [a, b]));

function listSources(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\.(?:java|c|cpp)$/.test(name));
  return names.sort().map((name) => join(folder, name));
}

/** For each copied pair, best first, how many other pairs score higher, with a tie as half. */
function countHigher(scored) {
  const others = scored.filter(({ isCopy }) => !isCopy).map(({ score }) => score);
  const copies = scored.filter(({ isCopy }) => isCopy).sort((a, b) => b.score - a.score);
  const higher = copies.map(({ score }) => others.reduce((sum, other) => sum + (Math.sign(other - score) + 1) / 2, 0));
  return { higher, others: others.length };
}

const MEASURES = {
  'ROC AUC': ({ higher, others }) => 1 - mean(higher) / others,
  'average precision': ({ higher }) => mean(higher.map((count, at) => (at + 1) / (at + 1 + count))),
};

/** Each task is a class of `files`, with the `pairs` to score and which of them are copies. */
function listIrPlagTasks(data) {
  const isDerived = (path) => !path.includes('/non-plagiarized/');
  const isCopy = (a, b) => isDerived(a) && isDerived(b);
  const cases = readdirSync(data).map((name) => {
    const files = listSources(join(data, name));
    return { files, original: files.find((path) => path.includes('/original/')) };
  });
  const withOriginal = cases.map(({ files, original }) => ({
    files,
    pairs: files.filter((path) => path !== original).map((path) => [original, path]),
    isCopy,
  }));
  const withOneCopy = cases.flatMap(({ files, original }) =>
    files
      .filter((path) => /\/L\d\/01\//.test(path))
      .map((copy) => ({ files: [original, copy, ...files.filter((path) => !isDerived(path))], isCopy })),
  );
  return [
    ['IR-Plag, the original with each source', 'ROC AUC', withOriginal],
    ['IR-Plag, all pairs', 'ROC AUC', cases.map(({ files }) => ({ files, isCopy }))],
    ['IR-Plag, one copy among the independent sources', 'ROC AUC', withOneCopy],
  ];
}

function listSocoTasks(data) {
  return ['c', 'java'].map((language) => {
    const lines = readFileSync(join(data, `SOCO14-${language}.qrel`), 'utf8')
      .trim()
      .split(/\r?\n/);
    const copies = new Set(lines.map((line) => keyOf(...line.trim().split(/\s+/))));
    const task = { files: listSources(join(data, language)), isCopy: (a, b) => copies.has(keyOf(a, b)) };
    return [`SOCO, ${language}`, 'average precision', [task]];
  });
}

const DATA_SETS = {
  'IR-Plag-Dataset': listIrPlagTasks,
  'fire14-source-code-training-dataset': listSocoTasks,
};

/** Each tool takes the files of one folder, and gives `{ a, b, similarity }` for pairs of them. */
async function openTools(work) {
  const tools = { grundy: (paths) => work.json(['similar', dirname(paths[0])]) };
  const library = join(work.folder, 'node_modules/@dodona/dolos-lib/dist/index.js');
  if (!existsSync(library)) return tools;
  const { Dolos } = await import(library);
  const dolos = async (paths) => {
    const result = await new Dolos({ language: extname(paths[0]).slice(1) }).analyzePaths(paths);
    return result
      .allPairs()
      .map(({ leftFile, rightFile, similarity }) => ({ a: leftFile.path, b: rightFile.path, similarity }));
  };
  return { ...tools, dolos };
}

let classes = 0;

/** The tool sees a flat folder whose names give nothing away. A pair that it does not list scores 0. */
async function scoreTask(tool, { files, pairs = listPairs(files), isCopy }) {
  const folder = `class-${classes++}`;
  const copies = new Map(
    files.map((path, at) => [path, fileWith(`${folder}/${at}${extname(path)}`, readFileSync(path))]),
  );
  const scores = new Map((await tool([...copies.values()])).map(({ a, b, similarity }) => [keyOf(a, b), similarity]));
  return pairs.map(([a, b]) => ({ score: scores.get(keyOf(copies.get(a), copies.get(b))) ?? 0, isCopy: isCopy(a, b) }));
}

export async function plagiarism(data, workFolder) {
  const tools = await openTools(openWork(workFolder));
  const present = Object.entries(DATA_SETS).filter(([folder]) => existsSync(join(data, folder)));
  if (present.length === 0) throw new Error(`${data} holds none of: ${Object.keys(DATA_SETS).join(', ')}`);
  for (const [title, measure, tasks] of present.flatMap(([folder, listTasks]) => listTasks(join(data, folder)))) {
    const figures = {};
    for (const [name, tool] of Object.entries(tools)) {
      const values = [];
      for (const task of tasks) values.push(MEASURES[measure](countHigher(await scoreTask(tool, task))));
      figures[name] = mean(values);
    }
    const what = `${title} (${tasks.length} classes, ${tasks.flatMap(({ files }) => files).length} sources)`;
    if (tools.dolos) report(`${what}, Grundy / Dolos`, [figures.grundy, figures.dolos, measure], atLeast(1));
    else console.log(`${what}: ${measure} ${figures.grundy.toFixed(3)}`);
  }
}
