/** How the command line, chat and the server call a scan. */
import type { Event, ScanResult } from '../store/events.js';

export interface ScanContext {
  /** The folder of the Playwright config. */
  root: string;
  /** The Playwright config, where it is not the default one in `root`. */
  config?: string;
  /** Undefined for the default one. */
  environment?: string;
  /** What started it, such as `cli`, `chat`, `schedule`, `webhook` or `review`. */
  trigger: string;
  /** Stops the scan as Ctrl-C would. Finished work is kept. */
  signal: AbortSignal;
  onEvent: (event: Event) => void;
}

export type Scan<Options> = (context: ScanContext, options: Options) => Promise<ScanResult & { job: string }>;
