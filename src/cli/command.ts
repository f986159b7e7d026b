/** What every command of the command line has in common. */

export const EXIT = { done: 0, failed: 1, badInput: 2 } as const;

export interface Context {
  /** The folder of the Playwright config, or the working directory where there is none. */
  root: string;
  /** What `--config` names, as it was written. */
  config?: string;
  /** What follows the command's name. */
  args: string[];
}

/** Each command's module exports these two. An error that it throws is printed, and exits with `EXIT.badInput`. */
export interface Command {
  usage: string;
  run: (context: Context) => Promise<number>;
}
