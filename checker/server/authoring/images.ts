/** The images that a statement written on the server may show. */
import { readdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { tryStat } from '../../base/paths.js';
import { msg } from '../../i18n/message.js';
import type { Problem } from '../../problem/problem.js';
import { listTexts } from '../../problem/texts.js';
import { IMAGE_NAME } from '../api/authoring.js';
import { LIMITS } from '../api/limits.js';
import { HttpError, requireFound } from '../base/http-error.js';
import { STATEMENT_FOLDER } from '../judging/edits.js';
import type { ServedProblem } from '../library/library.js';
import type { LayerChange } from '../library/write-layer.js';

const originalImages = new WeakMap<Problem, (readonly [name: string, path: string])[]>();

/** Those that lie with the statements of a problem's copy. */
function listOriginalImages(original: Problem): (readonly [name: string, path: string])[] {
  const folders = new Set(listTexts(original, 'statement').map(({ path }) => dirname(path)));
  return [...folders].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => IMAGE_NAME.test(name) && tryStat(resolve(folder, name))?.isFile())
      .map((name) => [name, resolve(folder, name)] as const),
  );
}

/** The paths of the problem's own images and of those that were uploaded, by name. */
export function listImages({ original, layer }: ServedProblem): Map<string, string> {
  const own = originalImages.get(original) ?? listOriginalImages(original);
  originalImages.set(original, own);
  const uploaded = (layer?.edits.images ?? []).map(
    (name) => [name, resolve(layer?.folder ?? '', STATEMENT_FOLDER, name)] as const,
  );
  return new Map([...own, ...uploaded]);
}

/** An edited statement lies in the edit layer, so it takes along the copy's images that it shows. */
export function withMentionedImages(served: ServedProblem, { edits }: LayerChange): LayerChange {
  const text = Object.values(edits.statements ?? {}).join('\n');
  const mentioned = [...listImages(served)].filter(([name]) => text.includes(name) || text.includes(encodeURI(name)));
  const images = [...new Set([...(edits.images ?? []), ...mentioned.map(([name]) => name)])];
  return {
    edits: { ...edits, images },
    files: new Map(mentioned.map(([name, path]) => [`${STATEMENT_FOLDER}/${name}`, path])),
  };
}

export function putImage({ layer }: ServedProblem, name: string, file: string): LayerChange {
  const images = [...new Set([...(layer?.edits.images ?? []), name])];
  if (images.length > LIMITS.images)
    throw new HttpError(400, msg('a problem can have at most {count} images', { count: LIMITS.images }));
  return { edits: { ...layer?.edits, images }, files: new Map([[`${STATEMENT_FOLDER}/${name}`, file]]) };
}

export function removeImage({ layer }: ServedProblem, name: string): LayerChange {
  const images = layer?.edits.images ?? [];
  requireFound(images.includes(name), 'image');
  return { edits: { ...layer?.edits, images: images.filter((other) => other !== name) } };
}
