/** Plain-word steps for agents and generators. */
import type { Page, TestInfo } from '@playwright/test';
import type { Settings } from '../config/settings.js';
import { createIntent, type Intent } from '../intent/api.js';
import { Session } from '../intent/session.js';

/** Each step has a session of its own that is never saved, so nothing is cached, nothing heals and no model is asked. */
export const localSteps =
  (settings: Settings, testInfo: TestInfo) =>
  (page: Page): Intent =>
    createIntent(new Session({ ...settings, model: undefined, mode: 'auto' }, testInfo, Date.now()), page);
