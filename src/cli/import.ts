export const usage = 'Usage: intentwright import';

export const run = (): Promise<number> => Promise.reject(new Error('NOT BUILT YET'));
