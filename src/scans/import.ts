/** The `import` scan: writes draft API specs from OpenAPI documents and Postman collections. */
import { checkImport } from '../api/index.js';
import { readSettingsFile, SETTINGS_FILE } from '../config/file.js';
import type { GenerateOptions } from './explore.js';
import type { GenerateJob } from './job.js';
import { launch } from './launch.js';
import { emptyResult } from './result.js';
import { newJobId } from './child.js';
import type { Scan } from './types.js';

export interface ImportOptions extends GenerateOptions {
  /** Paths are from the project root. Default: `generate.imports`. */
  files?: GenerateJob['imports'];
  /** False to send nothing, and write the drafts unverified. */
  verify?: boolean;
}

export const importApi: Scan<ImportOptions> = async (context, { files, verify, prompts = [], ...child }) => {
  const imports = files?.length ? files : (readSettingsFile(context.root).generate?.imports ?? []);
  try {
    if (imports.length === 0) throw new Error(`Name a file to import, or set generate.imports in ${SETTINGS_FILE}.`);
    for (const entry of imports) await checkImport(context.root, entry);
  } catch (error) {
    return { job: child.id ?? newJobId(), ...emptyResult('refused', (error as Error).message) };
  }
  return launch({ ...context, ...child, job: { scan: 'import', imports, verify, prompts } });
};
