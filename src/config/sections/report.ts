/** History, findings and flaky tests. */
export const reportSettings = {};
