export const auditKitIsNotBuiltYet = true;
