export const usage = 'Usage: intentwright triage';

export const run = (): Promise<number> => Promise.reject(new Error('NOT BUILT YET'));
