/** The auth profiles, for the HTTP tool of agents. */
import { request, type Browser } from '@playwright/test';
import type { Target } from '../scenario/target.js';
import { Sessions } from './runtime/sessions.js';
import { wayIn } from './runtime/sign-in.js';
import { storedContracts } from './stored.js';

/** The function gives a user's headers, or undefined for one whose credentials are not headers, as with a login page. */
export const profileHeaders =
  (target: Target, browser: Browser) =>
  async (name: string): Promise<Record<string, string> | undefined> => {
    const [contract] = storedContracts(target.root);
    const sessions = new Sessions({ target, contexts: request, browser: () => Promise.resolve(browser) }, contract);
    const user = sessions.user(name);
    const way = wayIn(user, contract);
    if (way === 'page' || (!way && !user.token)) return undefined;
    const { headers } = await sessions.credentials(name);
    return Object.keys(headers).length > 0 ? headers : undefined;
  };
