export const usage = 'Usage: intentwright explore';

export const run = (): Promise<number> => Promise.reject(new Error('NOT BUILT YET'));
