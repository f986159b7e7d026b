/** The memory tools. They take a name from a list, never a path. */
import * as z from 'zod/mini';
import { addToMemory, LEARNT, searchMemory } from '../../skills/memory.js';
import { tool, type Tool } from '../types.js';

export const memoryTools = (root: string): Tool[] => [
  tool({
    name: 'memory_search',
    description: 'Searches the notes of earlier runs by their words. A note is a hint, and may be out of date.',
    input: z.object({ query: z.string() }),
    run({ query }) {
      const hits = searchMemory(root, query);
      return { text: hits.map(({ file, note }) => `${file}: ${note}`).join('\n') || 'No note matches.' };
    },
  }),
  tool({
    name: 'memory_add',
    description:
      'Keeps one lasting fact about the app that would save a later run time. It goes into git: no secrets, and no data of this run.',
    input: z.object({ file: z.enum(LEARNT), note: z.string() }),
    run: async ({ file, note }) => ({ text: (await addToMemory(root, file, note)) ? 'Added.' : 'Known already.' }),
  }),
];
