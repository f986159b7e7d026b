export const usage = 'Usage: intentwright review';

export const run = (): Promise<number> => Promise.reject(new Error('NOT BUILT YET'));
