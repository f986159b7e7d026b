import fs from 'node:fs';

export const promptNamed = (
  name: 'author-pages' | 'author-api' | 'reflect' | 'save-ui-scenario' | 'save-api-scenario',
): string => fs.readFileSync(new URL(`./prompts/${name}.md`, import.meta.url), 'utf8').trim();
