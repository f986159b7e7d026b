/** The API descriptions under `generate.imports`. */
import { texts } from './values.js';

export const imports = texts;
