// A case is a test, and an app `before` and `after` a change. The labels are model-labelled.
//
// An app is the body of the case's page, or routes such as `{ page, 'GET /api/x': reply }`, or null for a closed port.
// A reply is HTML, an object, `[status, body, headers]`, or a function of the request that returns one, or nothing.
// `more` may have `cause`, shared by cases with one; `site`, for an origin of their own; `partner` and `env`, each
// `[before, after]`; and `head`, code before the test. A test that goes nowhere itself starts on the case's page.
const labelled = (label) => (about, steps, before, after, more) => ({
  label,
  about,
  steps,
  apps: [before, after],
  ...more,
});

export const [bug, stale, environment] = ['REAL_BUG', 'STALE_TEST', 'ENVIRONMENT_ISSUE'].map(labelled);

export const click = (name, role = 'button') => `await page.getByRole('${role}', { name: '${name}' }).click();`;
export const fill = (label, text) => `await page.getByLabel('${label}').fill('${text}');`;
export const says = (text, locator = "getByRole('status')") =>
  `await expect(page.${locator}).toHaveText(${JSON.stringify(text)});`;
export const shows = (locator) => `await expect(page.${locator}).toBeVisible();`;
export const answers = (path, check) =>
  `const response = await request.get('${path}'); const body = await response.json().catch(() => {}); ${check};`;

/** A button that makes the page's status say "Done". */
export const button = (name, attributes = '') => `<button ${attributes} onclick="say('Done')">${name}</button>`;
export const DONE = says('Done');
export const script = (code) => `<script>${code}</script>`;
/** Shows the `text` of a response, or `otherwise`. */
export const loads = (url, otherwise = '') =>
  script(
    `fetch('${url}').then((r) => r.json()).then((body) => say(body.text ?? '${otherwise}'), () => say('${otherwise}'))`,
  );

/** Both states of an app, from a function of whether it has changed. */
export const both = (app) => [app(false), app(true)];
