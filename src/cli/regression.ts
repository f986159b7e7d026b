export const usage = 'Usage: intentwright regression';

export const run = (): Promise<number> => Promise.reject(new Error('NOT BUILT YET'));
