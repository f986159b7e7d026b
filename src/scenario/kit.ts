export const scenarioKitIsNotBuiltYet = true;
