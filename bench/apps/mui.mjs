// A page built from the real MUI Select, Autocomplete, Dialog, date picker and DataGrid.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { coldThenWarm } from './results.mjs';
import { serveFolders } from './sites.mjs';
import { install } from './workspace.mjs';

const PACKAGES = [
  '@emotion/react@11.14.0',
  '@emotion/styled@11.14.1',
  '@mui/material@7.3.11',
  '@mui/x-data-grid@8.29.6',
  '@mui/x-date-pickers@8.29.5',
  'dayjs@1.11.23',
  'react@19.3.1',
  'react-dom@19.3.1',
];

export async function serveMui() {
  const dir = install('mui', PACKAGES);
  const site = path.join(dir, 'site');
  await build({
    stdin: {
      contents: fs.readFileSync(path.join(import.meta.dirname, 'mui-page.jsx')),
      loader: 'jsx',
      resolveDir: dir,
    },
    outfile: path.join(site, 'page.js'),
    bundle: true,
    minify: true,
    jsx: 'automatic',
  });
  fs.writeFileSync(
    path.join(site, 'index.html'),
    '<!doctype html><div id="root"></div><script src="page.js"></script>',
  );
  return serveFolders({ '/': site });
}

export async function mui({ only }) {
  const options = { use: { baseURL: await serveMui() }, only };
  const { passed, total, steady } = await coldThenWarm('mui', 'mui.spec.mjs', options);
  return steady && passed === total;
}
