/** `intentwright/kit`: what generated specs import. */
export * from './api/kit.js';
export * from './audit/kit.js';
export * from './scenario/kit.js';
