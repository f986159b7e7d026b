/** What both ends of a job know of its result. */
import { SETTINGS_FILE } from '../config/file.js';
import type { ScanResult } from '../store/events.js';

export const NEEDS_A_MODEL = `Chat needs a model, and none is set. Name one under model in ${SETTINGS_FILE}, or in INTENTWRIGHT_MODEL.`;

export const emptyResult = (status: ScanResult['status'], summary: string): ScanResult => ({
  status,
  summary,
  findings: [],
  disagreements: [],
  tasks: [],
  heldBack: [],
  usage: { calls: 0, tokens: 0 },
});
