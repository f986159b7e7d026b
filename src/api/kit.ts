export const apiKitIsNotBuiltYet = true;
