export const usage = 'Usage: intentwright findings';

export const run = (): Promise<number> => Promise.reject(new Error('NOT BUILT YET'));
