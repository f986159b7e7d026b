/** The tags of generated tests. */

export const PRIORITIES = ['critical', 'high', 'medium', 'low'] as const;
export type Priority = (typeof PRIORITIES)[number];

export const priorityTag = (priority: Priority): string => `@priority:${priority}`;

export const DRAFT = '@draft';
/** It was written while the app was down, and has never run. */
export const UNVERIFIED = '@unverified';
/** It failed when it was written, for a fault of the app. */
export const FAILING = '@failing';
/** It opens no page, so one browser project runs it for all. */
export const NO_BROWSER = '@no-browser';
/** The type of the annotation that lists, with commas, the pages and endpoints that a test is about. */
export const COVERS = 'covers';
