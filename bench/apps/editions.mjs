// Serves each version of the apps that were redesigned. Assets that they take from a CDN come from npm packages.
import fs from 'node:fs';
import path from 'node:path';
import { startVerdaccio } from './registry.mjs';
import { serveFolders } from './sites.mjs';
import { unpack } from './workspace.mjs';

const FROM_CDN = [
  '@popperjs/core@2.11.8',
  'bootstrap@5.2.3',
  'bootstrap@5.3.7',
  'bootstrap-icons@1.13.1',
  'overlayscrollbars@2.11.0',
  'simple-datatables@7.1.2',
];

const serveTemplate = (folder) =>
  serveFolders(
    {
      '/': folder,
      ...Object.fromEntries(FROM_CDN.map((spec) => [`/npm/${spec}/`, unpack(spec)])),
      '/releases/v6.3.0/': unpack('@fortawesome/fontawesome-free@6.3.0'),
      '/plugins/fontawesome-free/': unpack('@fortawesome/fontawesome-free@5.15.4'),
      '/plugins/icheck-bootstrap/': unpack('icheck-bootstrap@3.0.1'),
      '/plugins/bootstrap/': path.join(unpack('bootstrap@4.6.1'), 'dist'),
      '/plugins/jquery/': path.join(unpack('jquery@3.6.0'), 'dist'),
    },
    (html) => html.replace(/https:\/\/(?:cdn\.jsdelivr\.net|use\.fontawesome\.com)|\sintegrity="[^"]*"/g, ''),
  );

/** Swagger UI opens our own document, and sends it to no validator. */
function serveSwagger(folder) {
  const own = (text) =>
    text
      .replace(/https?:\/\/petstore\.swagger\.io\/v2\/swagger\.json/, '/api/library.json')
      .replace('dom_id:', 'validatorUrl: null, dom_id:');
  const initializer = () => fs.readFileSync(path.join(folder, 'swagger-initializer.js'), 'utf8');
  return serveFolders({ '/api/': path.join(import.meta.dirname, 'api'), '/': folder }, (html) =>
    own(html.replace(/<script src="\.\/swagger-initializer\.js".*/, () => `<script>${initializer()}</script>`)),
  );
}

const EDITIONS = {
  'AdminLTE 2': () => serveTemplate(unpack('admin-lte@2.4.18')),
  'AdminLTE 3': () => serveTemplate(unpack('admin-lte@3.2.0')),
  'AdminLTE 4': () => serveTemplate(path.join(unpack('admin-lte@4.0.0-rc4'), 'dist')),
  'SB Admin 4': () => serveTemplate(unpack('startbootstrap-sb-admin@4.0.0')),
  'SB Admin 5': () => serveTemplate(unpack('startbootstrap-sb-admin@5.1.1')),
  'SB Admin 7': () => serveTemplate(path.join(unpack('startbootstrap-sb-admin@7.0.7'), 'dist')),
  'Swagger UI 2': () => serveSwagger(path.join(unpack('swagger-ui@2.2.10'), 'dist')),
  'Swagger UI 3': () => serveSwagger(unpack('swagger-ui-dist@3.52.5')),
  'Swagger UI 5': () => serveSwagger(unpack('swagger-ui-dist@5.36.0')),
  'Verdaccio 3': () => startVerdaccio('3.13.1'),
  'Verdaccio 4': () => startVerdaccio('4.13.2'),
  'Verdaccio 6': () => startVerdaccio('6.10.4'),
};

const started = {};

/** Resolves to the URL of a version of an app. */
export const serveEdition = (name) => (started[name] ??= EDITIONS[name]());
