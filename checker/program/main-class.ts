/** Finds the class to start among compiled ones. Kotlin names it after the file, its package and its annotations. */
import { readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { tryStat } from '../base/paths.js';
import { CompileError } from './compile.js';

/** The two entries of a class's constant pool that name the method `main`. */
const MAIN_CONSTANTS = ['\x01\x00\x04main', '\x01\x00\x16([Ljava/lang/String;)V'];

/** `source` is the program's main file, whose class is preferred where several have a `main`. */
export function findMainClass(classFolder: string, source: string): string {
  const files = tryStat(classFolder)?.isDirectory()
    ? readdirSync(classFolder, { recursive: true, encoding: 'utf8' })
    : [];
  const classes = files
    .filter((file) => file.endsWith('.class'))
    .filter((file) => {
      const bytes = readFileSync(join(classFolder, file));
      return MAIN_CONSTANTS.every((constant) => bytes.includes(constant));
    })
    .map((file) => file.slice(0, -'.class'.length))
    // A class that is declared inside `main` names it too.
    .sort((a, b) => Number(a.includes('$')) - Number(b.includes('$')) || (a < b ? -1 : 1));
  const ofSource = `${parse(source).name}kt`.toLowerCase();
  const main = classes.find((name) => parse(name).base.toLowerCase() === ofSource) ?? classes[0];
  if (main === undefined) throw new CompileError('It has no main function.');
  return main.replaceAll('/', '.');
}
