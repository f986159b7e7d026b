/** Screenshots, as data in the page, for as long as the page stays light enough to open and to send. */
import fs from 'node:fs';
import path from 'node:path';

const MOST_BYTES = 12_000_000;
const MOST_BYTES_EACH = 3_000_000;
const TYPES: Record<string, string> = { '.png': 'png', '.jpg': 'jpeg', '.jpeg': 'jpeg', '.webp': 'webp' };

/** By their paths. The earlier files get the room first. */
export function embedImages(root: string, files: string[]): Map<string, string> {
  const images = new Map<string, string>();
  let room = MOST_BYTES;
  for (const file of new Set(files)) {
    const [whole, type] = [path.resolve(root, file), TYPES[path.extname(file).toLowerCase()]];
    const size = type ? fs.statSync(whole, { throwIfNoEntry: false })?.size : undefined;
    if (!size || size > Math.min(room, MOST_BYTES_EACH)) continue;
    room -= size;
    images.set(file, `data:image/${type};base64,${fs.readFileSync(whole, 'base64')}`);
  }
  return images;
}
