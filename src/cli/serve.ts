export const usage = 'Usage: intentwright serve';

export const run = (): Promise<number> => Promise.reject(new Error('NOT BUILT YET'));
