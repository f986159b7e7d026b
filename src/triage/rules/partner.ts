/** Another site that the page depends on, and that is down. Pure. */
import type { Exchange } from '../../intent/evidence/observation.js';
import { exchangeMark } from '../marks.js';
import { TROUBLE } from '../names.js';
import { complaintOf } from './faults.js';
import { isInterruption, outageOf, unreachable } from './outage.js';
import { HINT, type Rule } from './sign.js';

/** A page must work without these. If it does not, that is its bug. */
const OPTIONAL =
  /analytic|collect|track|pixel|beacon|telemetry|metric|sentry|gtag|gtm|tag|segment|hotjar|\bads?\b|doubleclick|\blogs?\b|\bevents?\b|stats|font|chat|widget/i;
/** What a page throws for want of a script or an answer. */
const FOR_WANT = /is not defined|Can't find variable|Failed to fetch|NetworkError|Load failed|JSON/;

export const partnerOutage: Rule = (scene) => {
  const { problem, lastPass, base } = scene.facts;
  const isDown = (one: Exchange): boolean =>
    ['data', 'script', 'frame', 'document'].includes(one.kind) &&
    (one.kind === 'document' || !scene.isOwn(one.url)) &&
    !OPTIONAL.test(one.url) &&
    (unreachable(one) !== undefined || isInterruption(one) || /ERR_FAILED/.test(one.failure ?? ''));
  const exchange = scene.troubles.find(isDown);
  const errors = [...scene.pageErrors, ...scene.console.filter(({ text }) => /^\w*Error\b/.test(text))];
  if (!exchange || errors.some(({ text }) => !FOR_WANT.test(text))) return undefined;
  // Only what is missing can be put down to it. A wrong total or order is the app's own work.
  const complains = TROUBLE.test(problem.received ?? '') || complaintOf(scene) !== undefined;
  const isLinked =
    errors.length > 0 ||
    complains ||
    exchange.kind === 'document' ||
    (exchange.kind === 'frame' && /[fF]rame/.test(problem.locator ?? ''));
  const isWaiting = problem.absent || /^(?:|0|…|\.{3}|-|–)$/.test(problem.received ?? 'x');
  const didWork = lastPass?.marks?.includes(exchangeMark({ ...exchange, status: 200 }, base));
  if (!didWork) return undefined;
  // A browser reports the answer of a gateway, which has no CORS headers, as it does a mistake in those headers.
  const isSure = isLinked && !/ERR_FAILED/.test(exchange.failure ?? '');
  if (isSure)
    return outageOf(scene, exchange, 0.75, 'where it worked when the test last passed, and the page goes without it');
  return isLinked || (isWaiting && exchange.kind === 'data')
    ? outageOf(scene, exchange, HINT, 'where it worked when the test last passed, and the page may depend on it')
    : undefined;
};
