export const usage = 'Usage: intentwright analyze-failure';

export const run = (): Promise<number> => Promise.reject(new Error('NOT BUILT YET'));
