export const usage = 'Usage: intentwright promote';

export const run = (): Promise<number> => Promise.reject(new Error('NOT BUILT YET'));
