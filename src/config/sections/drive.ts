/** Schedules, the server and reviews. */
export const driveSettings = {};
