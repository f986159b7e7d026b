// A loopback stand-in for GitHub's issue comments, as its documentation describes them.
import { text } from 'node:stream/consumers';
import { listen } from '../support/site.ts';

export const TOKEN = 'ghs_aTokenOfAWorkflow';
const BOT = { id: 7, type: 'Bot' };

/** `forge.trouble` may answer a request in the forge's place, by returning a status, headers and a body. */
export async function startForge() {
  const forge = { comments: [], asked: [], trouble: undefined };
  const handle = (method, { pathname, searchParams }, body) => {
    if (pathname === '/user') return [403, {}, { message: 'Resource not accessible by integration' }];
    if (body?.length > 65_536) return [422, {}, { message: 'Body is too long (maximum is 65536 characters)' }];
    const edited = forge.comments.find(({ id }) => pathname === `/repos/acme/shop/issues/comments/${id}`);
    if (edited && method === 'PATCH') return [200, {}, Object.assign(edited, { body })];
    if (!/^\/(?:repos\/acme\/shop|repositories\/1)\/issues\/5\/comments$/.test(pathname))
      return [404, {}, { message: 'Not Found' }];
    if (method === 'POST') return [201, {}, forge.add(body, BOT)];
    const [size, page] = [Math.min(100, searchParams.get('per_page') ?? 30), Number(searchParams.get('page') ?? 1)];
    const link = (to, rel) =>
      `<${forge.url}/repositories/1/issues/5/comments?per_page=${size}&page=${to}>; rel="${rel}"`;
    const links = [page > 1 && link(page - 1, 'prev'), page * size < forge.comments.length && link(page + 1, 'next')];
    return [200, { link: links.filter(Boolean).join(', ') }, forge.comments.slice((page - 1) * size, page * size)];
  };
  const { url } = await listen(async (request, response) => {
    const { body } = JSON.parse((await text(request)) || '{}');
    const usual = () => handle(request.method, new URL(request.url, url), body);
    forge.asked.push(`${request.method} ${request.url}`);
    const isKnown = request.headers.authorization === `Bearer ${TOKEN}` && request.headers['user-agent'];
    const [status, headers, reply] = isKnown
      ? (forge.trouble?.(request, usual) ?? usual())
      : [401, {}, { message: 'Bad credentials' }];
    response.writeHead(status, headers).end(JSON.stringify(reply));
  });
  const add = (body, user = { id: 1, type: 'User' }) => {
    const id = forge.comments.length + 1;
    forge.comments.push({ id, body, user, html_url: `${url}/acme/shop/pull/5#issuecomment-${id}` });
    return forge.comments.at(-1);
  };
  const env = {
    GITHUB_TOKEN: TOKEN,
    GITHUB_API_URL: url,
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_REF: 'refs/pull/5/merge',
  };
  return Object.assign(forge, { url, add, env, pull: { api: url, repository: 'acme/shop', number: 5, token: TOKEN } });
}
