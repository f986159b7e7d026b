export const usage = 'Usage: intentwright run';

export const run = (): Promise<number> => Promise.reject(new Error('NOT BUILT YET'));
