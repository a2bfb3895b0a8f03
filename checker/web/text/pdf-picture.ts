/** Draws a page of a PDF in the browser, so that the server needs no program for it. PDF.js is large, so load this late. */
import { getDocumentProxy, renderPageAsImage } from 'unpdf';

const PIXELS_PER_POINT = 96 / 72;
/** Of the longer side. Enough for a full column on a dense screen. */
const DRAWN_PIXELS = 1600;

export interface Picture {
  readonly src: string;
  /** Its size on paper, in CSS pixels. */
  readonly width: number;
}

export async function drawPdfPage(url: string, page: number): Promise<Picture> {
  const data = new Uint8Array(await (await fetch(url)).arrayBuffer());
  // The Content Security Policy forbids WebAssembly.
  const pdf = await getDocumentProxy(data, { useWasm: false, disableFontFace: true, verbosity: 0 });
  try {
    const { width, height } = (await pdf.getPage(page)).getViewport({ scale: PIXELS_PER_POINT });
    const scale = (DRAWN_PIXELS * PIXELS_PER_POINT) / Math.max(width, height);
    return { src: await renderPageAsImage(pdf, page, { scale, toDataURL: true }), width };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
