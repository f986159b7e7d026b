/** Security, accessibility and performance checks, under `generate`. */
export const auditSettings = {};
