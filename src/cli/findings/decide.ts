/** A person's decisions about findings and about the verdicts on causes. */
import { readReport } from '../../report/read.js';
import { decide, LABELS, readDecisions, setLabel, type DISMISSALS } from '../../store/decisions.js';
import { listFindings, setClosed } from '../../store/findings.js';
import { idAmong, KEPT, type Action } from './options.js';

interface Subject {
  id: string;
  title?: string;
}

const named = ({ id, title }: Subject): string => (title ? `${id} (${title})` : id);

function subjectAmong(known: Subject[], typed: string, noun: string, force?: boolean): Subject {
  const id = idAmong(
    known.map((one) => one.id),
    typed,
  );
  const found = known.find((one) => one.id === id) ?? (force ? { id: typed.trim().toLowerCase() } : undefined);
  if (found) return found;
  throw new Error(
    `There is no ${noun} ${typed} here.${force === false ? ' If it is from another machine, such as CI, add --force.' : ''}`,
  );
}

function causesOfLastRun(root: string): Subject[] {
  try {
    return readReport(root).causes;
  } catch {
    // A cause may be known from its finding alone.
    return [];
  }
}

export const dismiss =
  (status: (typeof DISMISSALS)[number]): Action =>
  async (root, [typed = ''], { reason, force = false }) => {
    const { id, title } = subjectAmong(await listFindings(root, { all: true }), typed, 'finding', force);
    await decide(
      root,
      'findings',
      (entry) => entry.id === id,
      () => [{ id, title, status, reason }],
    );
    return { lines: [`${named({ id, title })} is marked ${status}. ${KEPT}`] };
  };

export const close: Action = async (root, [typed = '']) => {
  const finding = subjectAmong(await listFindings(root, { all: true }), typed, 'finding');
  await setClosed(root, finding.id, true);
  return { lines: [`${named(finding)} is closed. It opens again if it is seen again.`] };
};

export const reopen: Action = async (root, [typed = '']) => {
  const finding = subjectAmong(
    [...(await listFindings(root, { all: true })), ...readDecisions(root).findings],
    typed,
    'finding',
  );
  await decide(root, 'findings', ({ id }) => id === finding.id);
  await decide(root, 'labels', ({ cause, classification }) => cause === finding.id && classification !== 'REAL_BUG');
  await setClosed(root, finding.id, false);
  return { lines: [`${named(finding)} is open.`] };
};

export const label: Action = async (root, [typed = '', word = ''], { reason, force = false }) => {
  const classification = LABELS.find((known) => known === word.toUpperCase().replace(/[ -]/g, '_'));
  if (!classification) throw new Error(`"${word}" is no label. It must be one of ${LABELS.join(', ')}.`);
  const cause = subjectAmong(
    [...causesOfLastRun(root), ...(await listFindings(root, { all: true }))],
    typed,
    'cause',
    force,
  );
  await setLabel(root, { cause: cause.id, title: cause.title, classification, reason });
  return {
    lines: [
      `${named(cause)} is ${classification} from now on. ${KEPT}`,
      'To bring the last report up to date: npx intentwright analyze-failure',
    ],
  };
};

export const unlabel: Action = async (root, [typed = '']) => {
  const labelled = readDecisions(root).labels.flatMap(({ cause, title }) => (cause ? { id: cause, title } : []));
  const subject = subjectAmong(labelled, typed, 'label for');
  await decide(root, 'labels', ({ cause }) => cause === subject.id);
  return { lines: [`${named(subject)} is classified by its evidence again. ${KEPT}`] };
};
