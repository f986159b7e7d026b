// What the script that started this run wants tested.
import fs from 'node:fs';

export const job = JSON.parse(fs.readFileSync(new URL('./job.json', import.meta.url), 'utf8'));

/** The apps link to fonts, avatars and analytics elsewhere. None of that is fetched. */
export async function keepTo(context, origins) {
  await context.route(
    (url) => !origins.includes(url.origin),
    (route) => route.abort(),
  );
}

export const stayLocal = ({ context, baseURL }) => keepTo(context, [baseURL]);
