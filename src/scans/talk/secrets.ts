/** What a worker learns from its fixtures, for a process that talks to people and models without being one. */
import { readSettingsFile } from '../../config/file.js';
import { concealPattern } from '../../redact/redactor.js';
import { userOf } from '../../scenario/target.js';

/** From here on, nothing shows the secrets of any environment's users, or what `redact.patterns` matches. */
export function concealSecrets(root: string): void {
  const { environments = {}, redact } = readSettingsFile(root);
  for (const pattern of redact?.patterns ?? []) concealPattern(pattern);
  for (const [name, user] of Object.values(environments).flatMap(({ users = {} }) => Object.entries(users)))
    userOf(root, name, user, user.storageState);
}
