/** What the reporter may send to a model, and how long it waits. */
export const classifySettings = {};
