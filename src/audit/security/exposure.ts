/** Checks of what replies give away, and to whom. */
import type { Api } from '../../api/runtime/api.js';
import { showRequest } from '../../api/runtime/reply.js';
import { placeAt } from '../../store/routes.js';
import { attempt, showReply, type Attempt } from './attempt.js';
import { fail, type Fault } from './fault.js';
import { echoesMarker, MARKER, MARKER_ELEMENT, traceIn } from './signs.js';

/** Only ever named in a header. The second is what a sandboxed frame on any site sends. */
const STRANGERS = ['https://stranger.invalid', 'null'];

export const echoAt = (place: string): Fault => ({
  title: `${place} shows its input as markup`,
  expected: 'Input is escaped.',
  actual: `The input ${MARKER} became an element of the page.`,
  evidence: `<${MARKER_ELEMENT}>`,
});

/** The replies to these requests have no stack trace, and do not repeat `MARKER` as markup. */
export async function expectCleanErrors(api: Api, ...requests: Attempt[]): Promise<void> {
  for (const request of requests) {
    const reply = await attempt(api, request);
    const trace = traceIn(reply);
    if (echoesMarker(reply))
      fail(echoAt(placeAt(new URL(reply.url).pathname.replace(/[^/]*iw-echo[^/]*/g, '0'), reply.method)));
    if (trace)
      fail({
        title: 'An error shows a stack trace',
        expected: 'An error tells nothing of the code behind it.',
        actual: `${showReply(reply)}, with a stack trace.`,
        evidence: trace,
      });
  }
}

/** `*` is no fault: browsers send no credentials to it. */
export async function expectNoOpenCors(api: Api, request: Attempt): Promise<void> {
  for (const origin of STRANGERS) {
    const reply = await attempt(api, request, { headers: { origin } });
    const { 'access-control-allow-origin': allowed, 'access-control-allow-credentials': credentials } = reply.headers;
    if (allowed === origin && credentials === 'true')
      fail({
        title: "Any site may read replies with a user's credentials",
        expected: 'Credentialed CORS is for named origins alone.',
        actual: `${showRequest(reply)} allows the origin ${origin}, with credentials.`,
        evidence: `access-control-allow-origin: ${allowed}`,
      });
  }
}
