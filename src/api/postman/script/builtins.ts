/** The parts of JavaScript that a translated script may use. None of them reaches beyond its arguments. */

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

export const CONSTANTS = words(
  'undefined NaN Infinity Math.PI Number.MAX_SAFE_INTEGER Number.MIN_SAFE_INTEGER Number.MAX_VALUE Number.EPSILON',
);

export const FUNCTIONS = words(`String Number Boolean parseInt parseFloat isNaN isFinite encodeURIComponent
  decodeURIComponent encodeURI decodeURI btoa atob JSON.parse JSON.stringify Array.isArray Array.from Object.keys
  Object.values Object.entries Object.fromEntries Object.assign Object.hasOwn Number.isInteger Number.isFinite Number.isNaN
  Number.parseInt Number.parseFloat String.fromCharCode Date.now Date.parse Date.UTC Math.abs Math.ceil Math.floor
  Math.max Math.min Math.pow Math.random Math.round Math.sign Math.sqrt Math.trunc Buffer.from`);

export const CLASSES = words('Array Object Date RegExp Error TypeError Set Map URL URLSearchParams');

export const METHODS = words(`at charAt charCodeAt concat endsWith includes indexOf lastIndexOf localeCompare match
  matchAll padEnd padStart repeat replace replaceAll search slice split startsWith substr substring toLowerCase toUpperCase
  trim trimEnd trimStart toString valueOf toFixed toPrecision toLocaleString every filter find findIndex findLast flat
  flatMap fill forEach join map pop push reduce reverse shift some sort splice unshift keys values entries hasOwnProperty
  test exec add get set delete json text getTime getTimezoneOffset toISOString toJSON toUTCString toDateString
  toLocaleDateString toLocaleTimeString`);

export const DATE_PART = /^[gs]et(?:UTC)?(?:FullYear|Month|Date|Day|Hours|Minutes|Seconds|Milliseconds|Time)$/;

/** These lead from any value to `Function`, and so to any code. */
export const FORBIDDEN = /^(?:constructor|prototype|caller|callee|__\w+__)$/;
