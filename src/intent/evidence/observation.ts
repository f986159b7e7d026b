/** What a worker tells the reporter that it saw in one test. It is an attachment, so it survives in a blob. */
import type { Inventory } from '../../page/inventory.js';

export const OBSERVATION = '_intentwright-evidence';
export const SCREENSHOT = '_intentwright-screenshot';

export const MOST_BODY = 8000;
/** The headers that say who answered, and whether to come back. No other is ever read. */
const TELLING_HEADERS = ['server', 'retry-after', 'location'];

export interface Exchange {
  method: string;
  url: string;
  /** `document` for the page itself, `frame`, `data` for its fetches, `api` for the test's own, or the resource type. */
  kind: string;
  /** With neither a status nor a failure, it was never answered. */
  status?: number;
  failure?: string;
  /** How long the answer took, or had been awaited when the test ended. */
  ms?: number;
  headers?: Record<string, string>;
  /** The start of it, in a test that failed. */
  body?: string;
  /** Nothing recorded it, and its status is a guess. */
  assumed?: boolean;
}

/** An uncaught exception, or an error on the console. */
export interface Message {
  text: string;
  /** The URL of the script. */
  source?: string;
}

/** What happened in the browser and on the network, whether a worker saw it or a trace has it. */
export interface Activity {
  exchanges: Exchange[];
  pageErrors: Message[];
  console: Message[];
  /** The questions of `confirm()`. */
  confirms: string[];
  url?: string;
}

export interface Observation extends Activity {
  version: 1;
  baseURL?: string;
  environment?: string;
  /** Whether each environment variable that the test's file reads is set. */
  variables: Record<string, boolean>;
  /** Of a test that passed: the hashes of the pages that it saw. */
  saw?: string[];
  /** Those pages by hash. A worker sends each once. */
  pages?: Record<string, Inventory>;
  /** Of a test that failed: the page as it ended. */
  inventory?: Inventory;
  ariaSnapshot?: string;
}

export const tellingHeaders = (headers: Record<string, unknown>): Record<string, string> =>
  Object.fromEntries(
    TELLING_HEADERS.flatMap((name) => (typeof headers[name] === 'string' ? [[name, headers[name]]] : [])),
  );

/** Without credentials, query and fragment, but for a fragment that is a route. */
export const bareURL = (url: string): string =>
  url.replace(/(?<=^\w+:\/\/)[^/]*@/, '').replace(/\?[^#]*|#(?!!?\/).*/g, '');

export const isSuccess = ({ status }: Exchange): boolean => status !== undefined && status < 400;

/** A page, or a call of an endpoint, as against a script, a style or an image. */
export const isContent = ({ kind }: Exchange): boolean => ['document', 'frame', 'data', 'api'].includes(kind);

export function kindOf(resourceType: string, inMainFrame: boolean): string {
  if (resourceType === 'document') return inMainFrame ? 'document' : 'frame';
  return resourceType === 'xhr' || resourceType === 'fetch' ? 'data' : resourceType;
}
