/** Which tests a run is for. It reaches Playwright in a file, so nothing in it is ever a flag or a pattern. */
import { DRAFT, priorityTag, type Priority } from '../config/tags.js';

export const ORDER_VARIABLE = '_INTENTWRIGHT_ORDER';

export interface Selection {
  /** A test needs one of them. The `@` may be left out. */
  tags?: string[];
  priorities?: Priority[];
  /** Spec files, from the project root. */
  files?: string[];
  otherThan?: string[];
}

export interface Order extends Selection {
  root: string;
  /** The job whose log hears of each test. */
  job?: string;
  /** Where the tally goes. */
  reply: string;
}

/** What came of an order. Each test counts once, however often it was tried. */
export interface Tally {
  counts: Record<'passed' | 'failed' | 'flaky' | 'skipped', number>;
  /** The titles of the chosen tests, by spec file. Those of set-up projects are left out. */
  titles: Record<string, string[]>;
  /** The first line of each error outside any test. */
  errors: string[];
  /** That of the first project, where Playwright notes what failed. */
  outputDir: string;
}

const plain = (tag: string): string => tag.replace(/^@/, '').toLowerCase();

/** Tags match whole, so `@smoke` does not choose `@smoke-slow`. */
export function isSelected(
  { tags = [], priorities = [], files, otherThan }: Selection,
  test: { tags: string[]; file: string; project: string },
): boolean {
  const own = new Set(test.tags.map(plain));
  const hasOneOf = (wanted: string[]): boolean => wanted.length === 0 || wanted.some((tag) => own.has(plain(tag)));
  return (
    (test.project === 'drafts' || !test.tags.includes(DRAFT)) &&
    hasOneOf(tags) &&
    hasOneOf(priorities.map(priorityTag)) &&
    (files?.includes(test.file) ?? true) &&
    !otherThan?.includes(test.file)
  );
}
