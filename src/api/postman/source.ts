/** Gathers a collection and the files of variables that its entry in the settings names. */
import type { ImportEntry } from '../../config/sections/imports.js';
import { readDocument, type Document as Read } from '../document.js';
import { readCollection } from './read.js';
import type { Document, Source } from './types.js';

const documentOf = ({ name, data }: Read): Document => ({ file: name, data });

export function sourceOf(root: string, entry: ImportEntry, collection: Read): Source {
  const options = typeof entry === 'string' ? undefined : entry;
  const [environment, globals] = [options?.environment, options?.globals].map((file) =>
    file === undefined ? undefined : documentOf(readDocument(root, file)),
  );
  return { ...documentOf(collection), environment, globals, independentFolders: options?.independentFolders };
}

/** Throws the refusal of a collection that cannot be imported. */
export function checkCollection(root: string, entry: ImportEntry, collection: Read): void {
  readCollection(sourceOf(root, entry, collection));
}
