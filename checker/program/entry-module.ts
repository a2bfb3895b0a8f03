/**
 * TypeScript is bundled into one module, so at run time no file can tell whether it is the entry point. This replaces
 * the usual checks, such as `require.main === module`, with their results before bundling.
 */
import { normalize } from 'node:path';
import type { Sources } from './sources.js';

const REQUIRE_MAIN = /\brequire\.main(?=\s*[!=]==?\s*module\b)|(?<=\bmodule\s{0,9}[!=]==?\s{0,9})require\.main\b/g;
const SCRIPT = /\.[cm]?[jt]s$/i;

/**
 * Makes these checks true in the entry file. Elsewhere in the bundle, the user's libraries included, they are false.
 */
function markEntry(text: string): string {
  return text.replaceAll(REQUIRE_MAIN, 'module').replaceAll(/\bimport\.meta\.main\b/g, 'true');
}

/** An imported file has a parent, and its path is not the one that was started. */
function markImported(text: string): string {
  return text.replaceAll(/!module\.parent\b/g, 'false').replaceAll(/\bprocess\.argv\[1\]/g, 'process.execPath');
}

export function markEntryModule(sources: Sources): Sources {
  const files = new Map(sources.files);
  for (const [name, bytes] of files) {
    const mark = name === normalize(sources.main) ? markEntry : markImported;
    if (SCRIPT.test(name)) files.set(name, Buffer.from(mark(bytes.toString())));
  }
  return { ...sources, files };
}
