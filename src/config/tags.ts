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
/** Only such a test may send what could change data, and only where the environment has `writes: true`. */
export const WRITES = '@writes';
/** It signs in afresh, where others share one session in each worker. */
export const OWN_SESSION = '@own-session';
/** The type of the annotation that names a script error or a 5xx which does not fail the test. */
export const KNOWN_FAULT = 'known fault';
/** The type of the annotation that a test gets for each request of its page that the request policy did not send. */
export const HELD_BACK = 'held back';
/** The type of the annotation that says which fault of the app a test was written for. */
export const FOUND = 'found';
