/**
 * Redacts everything that a worker tells the runner, and so every reporter.
 *
 * Playwright has no redaction option, and it reports a call's title and error before the caller gets control back.
 * The one point that all of it passes is the worker's `process.send`, so that is where we stand.
 */
import fs from 'node:fs';
import { hasSecrets, redact, redactDeep } from './redactor.js';

/** The fields that carry words. Ids, paths and statuses are left alone, even where a password happens to spell one. */
const WORDY = new Set(['title', 'subtitle', 'message', 'value', 'text', 'description']);
const TEXTUAL = /^text\/|json|xml|yaml/;
/** Our own attachments are redacted as they are made, and masking their structure would break them. */
export const OWN_CONTENT_TYPE = 'application/vnd.intentwright+json';

type Message = Record<string, unknown>;

let send: ((message: unknown) => unknown) | undefined;
let sawSteps = false;
const holds = new Set<{ values: string[] }>();
let held: { message: unknown; masks: { values: string[] }[] }[] = [];

function redactBytes(bytes: Buffer, extra: string[]): Buffer {
  const text = bytes.toString();
  const clean = redact(text, extra);
  return clean === text ? bytes : Buffer.from(clean);
}

function cleanField(key: string, value: unknown, owner: Message, extra: string[]): unknown {
  if (key === 'params' && 'title' in owner) return redactDeep(value, extra);
  if (typeof value !== 'string') return clean(value, extra);
  if (WORDY.has(key)) return redact(value, extra);
  if (key === 'stack')
    return value
      .split(/(?=\n {4}at )/)
      .map((part) => (/^\n {4}at [^\n]*$/.test(part) ? part : redact(part, extra)))
      .join('');
  const textual =
    typeof owner.contentType === 'string' && TEXTUAL.test(owner.contentType) && owner.contentType !== OWN_CONTENT_TYPE;
  if (key === 'buffer' || (key === 'body' && textual))
    return redactBytes(Buffer.from(value, 'base64'), extra).toString('base64');
  if (key === 'path' && textual) redactFile(value, owner.name === 'error-context');
  return value;
}

function redactFile(file: string, always: boolean): void {
  // An attachment may point at a file of the user's, such as an expected snapshot. Those are not ours to rewrite.
  if (!fs.existsSync(file) || !(always || /[\\/]attachments[\\/]/.test(file))) return;
  const bytes = fs.readFileSync(file);
  const redacted = redactBytes(bytes, []);
  if (redacted !== bytes) fs.writeFileSync(file, redacted);
}

function clean(value: unknown, extra: string[]): unknown {
  if (Array.isArray(value)) return value.map((item) => clean(item, extra));
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [key, cleanField(key, field, value as Message, extra)]),
  );
}

function deliver(message: unknown, extra: string[]): void {
  send?.(hasSecrets() || extra.length > 0 ? clean(JSON.parse(JSON.stringify(message)), extra) : message);
}

/** Starts redacting, in a worker. Elsewhere there is no test to report on. */
export function guardReports(): void {
  if (send || !process.send || process.env.TEST_WORKER_INDEX === undefined) return;
  send = process.send.bind(process);
  process.send = (message: unknown): boolean => {
    sawSteps ||= JSON.stringify(message).includes('"title"');
    if (holds.size > 0) held.push({ message, masks: [...holds] });
    else deliver(message, []);
    return true;
  };
}

/** Refuses to go on if a Playwright version reports its steps by some other road. */
export function assertGuarded(): void {
  if (!sawSteps)
    throw new Error(
      'intentwright cannot keep secrets out of the reports of this Playwright version, so it will not type one. Update intentwright.',
    );
}

/**
 * Keeps reports back while it is not known whether `values` are bound for a password field.
 * The function returned lets them go, masking the values that are still in doubt.
 */
export function holdReports(values: string[]): (inDoubt: string[]) => void {
  const hold = { values };
  holds.add(hold);
  return (inDoubt) => {
    if (!holds.delete(hold)) return;
    hold.values = inDoubt;
    if (holds.size === 0) releaseReports();
  };
}

/** Lets everything go, as when a test ends in the middle of a step. */
export function releaseReports(): void {
  const due = held;
  holds.clear();
  held = [];
  for (const { message, masks } of due)
    deliver(
      message,
      masks.flatMap((mask) => mask.values),
    );
}
