import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type EditLayer, type Edits, EDITS_NAME, getStatementName, STATEMENT_FOLDER } from '../judging/edits.js';
import { zipFiles, type ZipSource } from './zip.js';

/** The next state of a problem's edits. */
export interface LayerChange {
  readonly edits: Edits;
  /** The images and tests that the current layer lacks, by their names in the layer. */
  readonly files?: ReadonlyMap<string, ZipSource>;
}

export function writeLayer(file: string, { edits, files }: LayerChange, current: EditLayer | undefined): Promise<void> {
  const { statements = {}, images = [], tests = [], check, solution } = edits;
  const texts = [
    [EDITS_NAME, JSON.stringify(edits)] as const,
    ...Object.entries(statements).map(([language, text]) => [getStatementName(language), text] as const),
    ...[check, solution].flatMap((program) => (program ? [[program.file, program.source] as const] : [])),
  ];
  const others = [
    ...images.map((name) => `${STATEMENT_FOLDER}/${name}`),
    ...tests.flatMap(({ name }) => [`${name}.in`, `${name}.ans`]),
  ];
  return writeFile(
    file,
    zipFiles([
      ...texts.map(([name, text]) => [name, Buffer.from(text)] as const),
      ...others.map((name) => [name, files?.get(name) ?? join(current?.folder ?? '', name)] as const),
    ]),
  );
}
