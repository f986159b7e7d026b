/**
 * Classifies one failure by rules. The order is the policy: a fault of the app's outranks any sign that the test is
 * stale, and whatever nothing explains is never dismissed. Pure.
 */
import type { Facts } from '../evidence/facts.js';
import { secondMatch } from './ambiguity.js';
import { confirmation } from './confirmation.js';
import { movedRoute, rewording } from './copy.js';
import { complaintOf, likelyRequestError, requestError, requestFault, scriptError, serverError } from './faults.js';
import { renamedField } from './fields.js';
import { newField, newNotice, tuckedAway, unhealed } from './flow.js';
import { removal, successor } from './missing.js';
import { blockedRequest, outage } from './outage.js';
import { outcome } from './outcome.js';
import { partnerOutage } from './partner.js';
import { Scene, type Surroundings } from './scene.js';
import { heldBack, machine, unsetVariable } from './setup.js';
import { DECISIVE, type Rule, type Sign } from './sign.js';

/** The first of the rules that is decisive, or else the first that finds anything. */
const bestOf =
  (...rules: Rule[]): Rule =>
  (scene) => {
    let hint: Sign | undefined;
    for (const rule of rules) {
      const sign = rule(scene);
      if (sign && sign.confidence >= DECISIVE) return sign;
      hint ??= sign;
    }
    return hint;
  };

/** What looks like an outage, on a site that is up, is one broken endpoint. */
const brokenEndpoint: Rule = (scene) => {
  const exchange = blockedRequest(scene, (url) => scene.isOwn(url));
  return exchange && requestFault(scene, exchange, 0.7);
};

const changeOfTheApp = bestOf(
  unhealed,
  confirmation,
  newNotice,
  tuckedAway,
  successor,
  newField,
  secondMatch,
  rewording,
  movedRoute,
  renamedField,
);

const staleTest: Rule = (scene) => {
  const sign = changeOfTheApp(scene);
  return sign && !complaintOf(scene) && !likelyRequestError(scene) ? sign : undefined;
};

const RULES = [
  serverError,
  heldBack,
  machine,
  bestOf(unsetVariable, outage),
  bestOf(partnerOutage, brokenEndpoint, scriptError, requestError),
  staleTest,
  likelyRequestError,
  removal,
];

function signOf(scene: Scene): Sign {
  for (const rule of RULES) {
    const sign = rule(scene);
    if (sign) return sign;
  }
  return outcome(scene);
}

/** A test with several errors is stale only if each of them is. */
export function diagnose(facts: Facts, run: Surroundings): { scene: Scene; sign: Sign } {
  const all = [facts.problem, ...facts.laterProblems].map((problem) => new Scene({ ...facts, problem }, run));
  const [scene = new Scene(facts, run), ...later] = all;
  const sign = signOf(scene);
  if (sign.says !== 'STALE_TEST') return { scene, sign };
  const others = later.map((one) => ({ scene: one, sign: signOf(one) }));
  return (
    others.find((other) => other.sign.says !== 'STALE_TEST') ??
    others.find((other) => other.sign.confidence < DECISIVE) ?? { scene, sign }
  );
}
