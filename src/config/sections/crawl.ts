/** The bounds of exploring, under `generate`. */
export const crawlSettings = {};
