/** The settings of one kind of audit. Pure. */

/** Undefined if the audit is off. One that the settings do not mention runs lightly, and `isAsked` is false. */
export function optionsOf<Options extends object>(
  setting: Options | boolean | undefined,
): (Partial<Options> & { isAsked: boolean }) | undefined {
  if (setting === false) return undefined;
  return { ...(typeof setting === 'object' ? setting : ({} as Partial<Options>)), isAsked: setting !== undefined };
}
