export const usage = 'Usage: intentwright fill-coverage';

export const run = (): Promise<number> => Promise.reject(new Error('NOT BUILT YET'));
