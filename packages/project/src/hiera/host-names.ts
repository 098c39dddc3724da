// The variables that name a node, and the hosts that Hiera files are for.
import { dotted } from './interpolation.ts';
import type { HieraSource, HieraVariable, HostName } from './model.ts';

const KINDS = [
  [/^(?:trusted\.certname|(?:facts\.)?clientcert)$/, 'certname'],
  [/^(?:facts\.)?(?:networking\.)?fqdn$/, 'fqdn'],
  [/^(?:trusted\.hostname|(?:facts\.)?(?:networking\.)?hostname)$/, 'hostname'],
] as const;

/** Which of a node's names the variable is, if any. */
export function nameKindOf(variable: HieraVariable): (typeof KINDS)[number][1] | undefined {
  const name = dotted(variable);
  return KINDS.find(([pattern]) => pattern.test(name))?.[1];
}

/** The one host that a Hiera file is for. */
export function hostOf({ bindings }: HieraSource): HostName | undefined {
  for (const { variable, value } of bindings) {
    const kind = nameKindOf(variable);
    if (kind) return { name: value, isFullName: kind !== 'hostname' };
  }
  return undefined;
}
