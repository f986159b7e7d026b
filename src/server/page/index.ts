/** The live page's frame. It holds nothing of the project: its script fetches each part with the token. */
import { html, type Html } from '../../report/html.js';
import { section } from '../../report/page/parts.js';
import { shell } from '../../report/page/shell.js';
import type { Reply } from '../http.js';

const TITLES = { runs: 'Runs', causes: 'Last run', findings: 'Findings', drafts: 'Drafts' };

const part = (name: string): Html => html`<div data-part="${name}"></div>`;

const SIGN_IN = html`<form id="sign-in" class="card">
  <h1>Sign in</h1>
  <p class="muted">The token is INTENTWRIGHT_TOKEN, or the one that the server printed as it started.</p>
  <label>Token <input name="token" type="password" autocomplete="off" required /></label>
  <button class="primary">Sign in</button>
</form>`;

const CHAT = html`<div class="card pane">
  <div data-part="chat" class="scroll" role="log" aria-label="Conversation" tabindex="0"></div>
  <form id="say">
    <input name="text" aria-label="Message" placeholder="Say what to test, or type /help" autocomplete="off" required />
    <button class="primary">Send</button>
    <button type="button" id="stop" data-delete="api/chat">Stop</button>
  </form>
</div>`;

const EVENTS = html`<div class="card pane">
  <div id="stream" class="scroll" role="log" aria-live="off" aria-label="Event stream" tabindex="0"></div>
</div>`;

const BODY = html`<main>
  <p id="fault" class="bad" role="alert"></p>
  ${SIGN_IN}
  <div id="live">
    <h1 class="unseen">Live</h1>
    <div class="pair">${section('chat', 'Chat', CHAT)}${section('events', 'Events', EVENTS)}</div>
    ${Object.entries(TITLES).map(([id, title]) => section(id, title, part(id), id === 'runs' && part('start')))}
  </div>
</main>`;

export const livePage = (): Reply => ({
  headers: { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': "frame-ancestors 'none'" },
  body: shell({
    title: 'Live',
    style: 'live.css',
    script: 'live-page.js',
    allows: ["connect-src 'self'", "form-action 'none'", "base-uri 'none'"],
    sections: Object.entries({ chat: 'Chat', ...TITLES }).map(([id, title]) => ({ id, title })),
    status: html`<span id="link" role="status"></span>`,
    body: BODY,
  }).markup,
});
