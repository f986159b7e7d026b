// Login, search and a package page on Verdaccio 6.
import { serveEdition } from './editions.mjs';
import { USER } from './registry.mjs';
import { coldThenWarm } from './results.mjs';

export async function verdaccio({ only }) {
  const options = { job: USER, use: { baseURL: await serveEdition('Verdaccio 6') }, only };
  const { passed, total, steady } = await coldThenWarm('verdaccio', 'verdaccio.spec.mjs', options);
  return steady && passed === total;
}
