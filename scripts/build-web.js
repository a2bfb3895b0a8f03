// Builds dist/web/: the server's one page, and the assets that it loads.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { licencesOf } from './licences.js';

const ASSETS = 'dist/web/assets';

// KaTeX lists each font in three formats, and every supported browser uses the first.
const firstFontFormatOnly = {
  name: 'first font format only',
  setup({ onLoad }) {
    onLoad({ filter: /katex\.css$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll(/(format\("woff2"\))[^;]*/g, '$1'),
      loader: 'css',
    }));
  },
};

// The pages may not run WebAssembly, so PDF.js uses the JavaScript versions of these decoders.
const withoutWebAssembly = {
  name: 'without WebAssembly',
  setup({ onLoad }) {
    onLoad({ filter: /unpdf\/dist\/pdfjs-(?:jbig2|openjpeg)\.mjs$/ }, () => ({
      contents: 'export default undefined;',
    }));
  },
};

export async function buildWeb() {
  const { metafile } = await build({
    entryPoints: ['checker/web/main.tsx', 'checker/web/styles/style.css', 'checker/web/favicon.svg'],
    outdir: ASSETS,
    entryNames: '[name]-[hash]',
    publicPath: '/assets',
    loader: { '.woff2': 'file', '.svg': 'copy' },
    plugins: [firstFontFormatOnly, withoutWebAssembly],
    bundle: true,
    splitting: true,
    format: 'esm',
    target: ['chrome120', 'firefox115', 'safari17'],
    minify: true,
    metafile: true,
    logLevel: 'warning',
  });
  const names = Object.keys(metafile.outputs).map((path) => basename(path));
  const page = readFileSync('checker/web/index.html', 'utf8').replaceAll(
    /(?<=\/assets\/)(\w+)(\.\w+)/g,
    (_, stem, extension) => names.find((name) => name.startsWith(`${stem}-`) && name.endsWith(extension)),
  );
  writeFileSync('dist/web/index.html', page);
  writeFileSync('dist/web/licences.txt', licencesOf(Object.keys(metafile.inputs)));
}
