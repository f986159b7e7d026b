/** The request that an error or a page gives away, for a test of which nothing else was recorded. Pure. */
import { bareURL, tellingHeaders, type Exchange } from '../../intent/evidence/observation.js';
import { assumedOf } from './attempt.js';
import type { Problem } from './problem.js';
import type { Deed } from './steps.js';

/** As Chromium, Firefox, WebKit and Node word it. */
const BROKEN =
  /net::ERR_\w+|NS_ERROR_\w+|(?:SEC|SSL|MOZILLA_PKIX)_ERROR_\w+|\b(?:ECONN[A-Z]+|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)UNREACH|ETIMEDOUT|EPROTO)\b|socket hang up|Could not connect|Could not resolve|Connection refused|[\w -]*certificate[\w -]*/;
const REQUESTS = /^(?:apiRequestContext\.|route\.fetch|(?:page|frame)\.(?:goto|reload|goBack))/;
const ERROR_PAGE =
  /^(50[0234]) (?:Internal Server Error|Bad Gateway|Service (?:Temporarily )?Unavailable|Gateway Time-?out)/;

export function fromCallLog({ call = '', message, callLog }: Problem): Exchange | undefined {
  const log = callLog.join('\n');
  const [, method, url] = [...log.matchAll(/→ (\w+) (\S+)/g)].at(-1) ?? /(navigating) to "(\S+)"/.exec(log) ?? [];
  if (!method || !url) return undefined;
  const sent = method === 'navigating' ? { method: 'GET', kind: 'document' } : { method, kind: 'api' };
  const [, status, rest = ''] = /← (\d{3})([^→]*)$/.exec(log) ?? [];
  const [head = '', body] = rest.split('\nResponse text:\n');
  const headers = Object.fromEntries(
    [...head.matchAll(/^[ -]*(\S+): (.*)$/gm)].map(([, name, value]) => [name, value]),
  );
  if (status) return { ...sent, url: bareURL(url), status: Number(status), headers: tellingHeaders(headers), body };
  if (!REQUESTS.test(call)) return undefined;
  const failure = BROKEN.exec(message.replace(/https?:\S+/g, ''))?.[0].trim();
  return failure || /timeout/i.test(message) ? { ...sent, url: bareURL(url), failure, ms: Infinity } : undefined;
}

/** `shown` is the text of the page, or of as much of it as is known. */
function fromStatus({ received = '', locator }: Problem, last: Exchange, shown: string): Exchange | undefined {
  if (last.kind === 'api')
    return !locator && /^(?:429|50[0-4])$/.test(received) ? { ...last, status: Number(received) } : undefined;
  const status = ERROR_PAGE.exec(shown)?.[1];
  return status ? { ...last, status: Number(status), body: shown } : undefined;
}

/** `recorded` is undefined if nothing watched the network. Even the fixture does not see a call that was never answered. */
export function withInferred(
  recorded: Exchange[] | undefined,
  problem: Problem,
  deeds: Deed[],
  base: string,
  shown: string,
): Exchange[] {
  const told = fromCallLog(problem);
  const isTold = ({ method, url }: Exchange): boolean => method === told?.method && url === told.url;
  if (recorded) {
    const own = recorded.findLast(isTold);
    const isKnown = !told || (own && (own.kind === 'document' || told.status !== undefined));
    return isKnown ? recorded : [...recorded.filter((one) => !isTold(one) || one.status), told];
  }
  const requests = assumedOf(deeds, base);
  const last = requests.at(-1);
  const failed = told ?? (last && fromStatus(problem, last, shown));
  return failed ? [...requests.slice(0, -1), failed] : requests;
}
