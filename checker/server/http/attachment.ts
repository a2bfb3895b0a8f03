import type { Readable } from 'node:stream';
import contentDisposition from 'content-disposition';
import { RawReply } from './handlers.js';

export const CSV = 'text/csv; charset=utf-8';

/** A file that the browser saves under this name, and never shows. */
export function toAttachment(name: string, type: string, body: string | Readable): RawReply {
  return new RawReply(type, body, { 'content-disposition': contentDisposition(name) });
}
