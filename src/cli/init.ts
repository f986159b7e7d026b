export const usage = 'Usage: intentwright init';

export const run = (): Promise<number> => Promise.reject(new Error('NOT BUILT YET'));
