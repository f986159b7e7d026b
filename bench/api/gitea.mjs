// An empty Gitea, whose Swagger 2.0 document has 467 operations.
import { USERS } from '../apps/gitea.mjs';

export { startGitea as start } from '../apps/gitea.mjs';
export const document = '/swagger.v1.json';
export const users = USERS;
