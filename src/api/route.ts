/** An endpoint as the coverage catalogue knows it. */
import type { Target } from '../scenario/target.js';
import { placeAt } from '../store/routes.js';
import type { Contract, Endpoint } from './contract.js';
import { addressOf } from './runtime/address.js';

/** Such as `GET /api/orders/*`. */
export const routeOf = (target: Target, contract: Contract, { method, path, basePath }: Endpoint): string =>
  placeAt(addressOf(target, basePath ?? contract.basePath, path).href, method);
