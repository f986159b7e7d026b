// The tests' own way of making a project. It is in TypeScript, which Node 20 cannot import.
import path from 'node:path';
import { build } from 'esbuild';

const repo = path.join(import.meta.dirname, '../..');
const outfile = path.join(repo, `node_modules/.cache/intentwright/project-${path.basename(repo)}.mjs`);
const external = ({ resolveDir, path: file }) => ({ path: path.join(resolveDir, file), external: true });

await build({
  entryPoints: [path.join(repo, 'tests/support/project.ts')],
  bundle: true,
  platform: 'node',
  format: 'esm',
  outfile,
  define: { 'import.meta.dirname': JSON.stringify(path.join(repo, 'tests/support')) },
  plugins: [{ name: 'external', setup: (on) => on.onResolve({ filter: /\.mjs$/ }, external) }],
});

export const { Project } = await import(outfile);
