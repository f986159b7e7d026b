/** A site that cannot be reached, as against one endpoint that is broken. Pure. */
import { isContent, isSuccess, type Exchange } from '../../intent/evidence/observation.js';
import { labelOf } from '../evidence/aria.js';
import { originOf, standInFor } from '../evidence/attempt.js';
import type { Scene } from './scene.js';
import { exchangeEvidence, HINT, quoted, showExchange, type Rule, type Sign } from './sign.js';

/** These end before a path is sent, so they are of the whole site. */
const UNREACHABLE: [RegExp, string][] = [
  [/REFUSED|Could not connect|Connection refused/, 'refuses connections'],
  [
    /NAME_NOT_RESOLVED|NAME_RESOLUTION|ENOTFOUND|EAI_AGAIN|UNKNOWN_HOST|Could not resolve/,
    'has a name that does not resolve',
  ],
  [/CERT|SSL_|SEC_ERROR|PKIX|EPROTO|certificate/, 'has no certificate that is trusted'],
  [/UNREACH|INTERNET_DISCONNECTED|NETWORK_CHANGED|PROXY|TUNNEL|CONNECTION_TIMED_OUT|ETIMEDOUT/, 'cannot be reached'],
];
/** A handler that crashes does the same. */
const DROPPED = /RESET|EMPTY_RESPONSE|CONNECTION_(?:CLOSED|ABORTED)|socket hang up|NET_INTERRUPT/;
const GATEWAY_STATUSES = [407, 502, 503, 504, 511, 520, 521, 522, 523, 524, 525, 526, 530];
const GATEWAY_WORDS =
  /gateway|unavailable|maintenance|upstream|proxy|be (?:right )?back|back (?:soon|shortly)|upgrad|temporar|overload|starting|deploy|no (?:healthy|available) |try again/i;
const STACK_TRACE = /\n\s+at .*:\d+|Traceback \(|\b(?:Type|Reference|Syntax)Error\b|\w+Exception\b/;
const NOTICE = /(?:down for|under(?:going)?|closed for) (?:\w+ )?maintenance/i;
const LONGEST_NOTICE = 20;
/** On a site that has also answered, a few routes that fail alike may be a few bugs. Many are not. */
const [FEW, MANY] = [3, 10];
/** A test that sends one request more often has brought a limit on itself. */
const MOST_REPEATS = 5;

export const unreachable = ({ failure = '' }: Exchange): string | undefined =>
  UNREACHABLE.find(([sign]) => sign.test(failure))?.[1];

const isSilent = ({ status, failure, kind }: Exchange): boolean =>
  !status && !failure && (kind === 'document' || kind === 'api');

/** What stands between a client and an app does this, and so may the app. */
export const isInterruption = (exchange: Exchange): boolean =>
  [429, ...GATEWAY_STATUSES].includes(exchange.status ?? 0) ||
  DROPPED.test(exchange.failure ?? '') ||
  isSilent(exchange);

function stateOf(exchange: Exchange): string {
  if (exchange.status) return exchange.status === 429 ? 'limits the rate of requests' : 'is unavailable';
  return unreachable(exchange) ?? (exchange.failure ? 'drops connections' : 'does not answer');
}

export const outageKey = (exchange: Exchange): string => `${originOf(exchange.url)} ${stateOf(exchange)}`;

export function outageOf(scene: Scene, exchange: Exchange, confidence: number, why: string): Sign {
  const site = originOf(exchange.url);
  const host = site.endsWith('.invalid') ? 'The app' : site.replace(/^.*\/\//, '');
  return {
    says: 'ENVIRONMENT_ISSUE',
    confidence,
    key: ['outage', stateOf(exchange), scene.isOwn(site) ? '' : host.replace(/:\d+$/, '')],
    site,
    title: `${host} ${stateOf(exchange)}`,
    reason: `${showExchange(scene, exchange)}, ${why}.`,
    evidence: exchangeEvidence(scene, exchange),
  };
}

function interruption(scene: Scene, exchange: Exchange): Sign | undefined {
  const { facts, run } = scene;
  const { url, status, headers = {}, body = '' } = exchange;
  const site = originOf(url);
  const isRepeated = facts.exchanges.filter((one) => one.url === url).length > MOST_REPEATS;
  if (STACK_TRACE.test(body) || (status === 429 && isRepeated)) return undefined;
  const isServed = facts.exchanges.some((one) => originOf(one.url) === site && isSuccess(one) && isContent(one));
  const isUp = isServed || run.up.has(site) || (site === originOf(facts.base) && run.up.has(standInFor(facts.project)));
  const { requests = 1, routes = 1, wasServed = false } = run.down.get(outageKey(exchange)) ?? {};
  const isAnnounced = 'retry-after' in headers || /maintenance/i.test(body);
  if (!isServed && routes >= (isUp ? MANY : 2))
    return outageOf(scene, exchange, isUp ? 0.75 : 0.95, `and ${routes} routes of the site fail alike`);
  if (!isServed && wasServed && requests >= FEW)
    return outageOf(
      scene,
      exchange,
      0.75,
      `as do ${requests - 1} more requests, for what the site served at another time in this run`,
    );
  if (isUp) {
    const fetches = facts.exchanges.filter((one) => originOf(one.url) === site && one.kind === 'data');
    const isBackendDown =
      new Set(fetches.map((one) => one.url)).size > 1 && fetches.every(isInterruption) && status !== undefined;
    const mayBeOutage =
      (!isServed && (wasServed || routes >= FEW)) ||
      isBackendDown ||
      /maintenance/i.test(body) ||
      (status === 429 && isAnnounced);
    return mayBeOutage ? outageOf(scene, exchange, HINT, 'but other requests to the site are answered') : undefined;
  }
  const isAppLike =
    status !== undefined && status !== 429 && !isAnnounced && body.trim() !== '' && !GATEWAY_WORDS.test(body);
  const confidence = isSilent(exchange) || isAppLike ? HINT : isAnnounced ? 0.9 : 0.75;
  return outageOf(scene, exchange, confidence, 'and no request to the site succeeded in this run');
}

/** A site that answers 200 with nothing but a notice. */
function notice(scene: Scene): Sign | undefined {
  const { site, run, facts } = scene;
  if (!NOTICE.test(facts.snapshot ?? '') || scene.page.length > LONGEST_NOTICE || run.proven.has(site))
    return undefined;
  const text = scene.page.map(labelOf).find((one) => NOTICE.test(one));
  if (
    !text ||
    scene.actions.length > 0 ||
    scene.before?.some(({ name }) => NOTICE.test(name)) ||
    /maintenance/i.test(facts.source)
  )
    return undefined;
  const hasMore = scene.page.some(({ role }) => ['button', 'textbox', 'listitem', 'row'].includes(role));
  if (hasMore || (scene.before && !scene.gone.some(({ role }) => role === 'heading'))) return undefined;
  return {
    says: 'ENVIRONMENT_ISSUE',
    confidence: 0.7,
    key: ['outage', 'is unavailable', ''],
    title: `${site.replace(/^.*\/\//, '')} is down for maintenance`,
    reason: 'The page is a maintenance notice, and no test passed on this site.',
    evidence: [{ kind: 'page', text: `The page says ${quoted(text)}` }],
  };
}

/** The last request to the app that did not get through, and was not made again with success. */
export function blockedRequest(
  { troubles, facts }: Pick<Scene, 'troubles' | 'facts'>,
  isOwn: (url: string) => boolean,
): Exchange | undefined {
  const isLast = (one: Exchange): boolean =>
    facts.exchanges.findLast(({ url, method }) => url === one.url && method === one.method) === one;
  return troubles.findLast(
    (one) => isContent(one) && isOwn(one.url) && (unreachable(one) !== undefined || isInterruption(one)) && isLast(one),
  );
}

export const outage: Rule = (scene) => {
  const exchange = blockedRequest(scene, (url) => scene.isOwn(url));
  if (!exchange) return notice(scene);
  if (!unreachable(exchange)) return interruption(scene, exchange);
  const site = originOf(exchange.url);
  const { exchanges, base, deeds } = scene.facts;
  if (exchanges.some((one) => originOf(one.url) === site && isSuccess(one) && !one.assumed))
    return outageOf(scene, exchange, HINT, 'though the site answered earlier in the test, which may have crashed it');
  // A link or a redirect of the app's led there, and its address may be what is wrong.
  const isAsked = site === originOf(base) || deeds.some(({ url }) => originOf(url) === site);
  return isAsked ? outageOf(scene, exchange, 0.95, 'before the app could see it') : undefined;
};
