// Exports a project into a folder where only Playwright is installed, and runs the tests there.
import fs from 'node:fs';
import { configFor, Project } from '../support/project.ts';

export const PATIENT = { timeout: 90_000, expect: { timeout: 15_000 } };

export const configAt = (site, options = {}) => ({
  ...PATIENT,
  ...options,
  use: { baseURL: site.url, actionTimeout: 15_000 },
});

/** The export lands in `out/` of a second project, whose own config runs it. */
export async function exportOf(project, config) {
  const plain = new Project({ 'playwright.config.ts': configFor({ ...config, testDir: 'out' }) });
  fs.rmSync(plain.path('node_modules/intentwright'), { recursive: true });
  const { code, output } = await project.cli(['export', plain.path('out'), '--json']);
  if (code === 2) throw new Error(output);
  return { plain, code, summary: JSON.parse(output) };
}
