import type { Builtins, Edit, Fact, Node, Range, SourceFile, TextContext, Variable } from '@pplint/linter/api';
import { replace } from './edits.ts';

/** `network_zone` is far likelier to be the site's own than to be about an interface called `zone`. */
const INTERFACE = String.raw`(lo|\w*\d\w*|br_\w+|Ethernet\w*)`;

/** The legacy facts whose name has a varying part, with where their value is now. */
const VARYING: readonly (readonly [RegExp, string | undefined])[] = [
  [new RegExp(`^ipaddress(6?)_${INTERFACE}$`), 'networking.interfaces.$2.ip$1'],
  [new RegExp(`^macaddress_${INTERFACE}$`), 'networking.interfaces.$1.mac'],
  [new RegExp(`^(mtu|netmask6?|network6?|scope6)_${INTERFACE}$`), 'networking.interfaces.$2.$1'],
  [/^blockdevice_(\w+)_size$/, 'disks.$1.size_bytes'],
  [/^blockdevice_(\w+)_(model|vendor)$/, 'disks.$1.$2'],
  [/^processor(\d+)$/, 'processors.models.$1'],
  [/^ssh(dsa|ecdsa|ed25519|rsa)key$/, 'ssh.$1.key'],
  [/^sshfp_(dsa|ecdsa|ed25519|rsa)$/, undefined],
  [/^ldom_(\w+)$/, 'ldom.$1'],
  [/^zone_(\w+)_iptype$/, 'solaris_zones.zones.$1.ip_type'],
  [/^zone_(\w+)_(brand|name|uuid|id|path|status)$/, 'solaris_zones.zones.$1.$2'],
];

const ANY_VARYING = new RegExp(`^(?:${VARYING.map(([{ source }]) => source.slice(1)).join('|')})`);

/** Cheap enough to ask of every variable. */
export function hasLegacyName({ facts }: Builtins, name: string): boolean {
  return facts.get(name)?.kind === 'legacy' || ANY_VARYING.test(name);
}

/**
 * Undefined if there is no such legacy fact, or if the name is the site's own. Where a module's Ruby redefines one of
 * Facter's legacy facts, that custom fact is given: it has no modern path.
 */
export function legacyFact({ project }: TextContext, name: string): Fact | undefined {
  if (!hasLegacyName(project.builtins(), name)) return undefined;
  const fact = project.findFact(name);
  if (project.builtins().facts.has(name)) return fact?.kind === 'external' ? undefined : fact;
  if (fact?.kind !== 'legacy') return undefined;
  const [pattern, path] = VARYING.find(([varying]) => varying.test(name)) ?? [];
  return pattern && { ...fact, modernPath: path === undefined ? undefined : name.replace(pattern, path).split('.') };
}

/** `['os']['family']`, as both Puppet and Ruby write it. */
export function keysOf(path: readonly string[]): string {
  return path.map((key, index) => (path[index - 1] === 'models' ? `[${key}]` : `['${key}']`)).join('');
}

/** Replaces a variable by a lookup in `$facts`, in code or in a string. */
export function readFromFacts(
  file: SourceFile,
  variable: Variable,
  parent: Node | undefined,
  path: readonly string[],
): Edit {
  const lookup = `facts${keysOf(path)}`;
  if (parent?.type === 'Interpolation' && !parent.enclosed) return replace(parent, `\${${lookup}}`);
  return replace(variable, file.text[variable.start] === '$' ? `$${lookup}` : lookup);
}

/** How one language writes a structured fact, and the edit that does it. */
type Rewrite = (path: readonly string[]) => { readonly shown: string; readonly edit: Edit | undefined };

export function reportLegacyFact({ report }: TextContext, at: Range, fact: Fact, rewrite: Rewrite): void {
  if (fact.location) {
    return report({
      at,
      message: `${fact.name} is a legacy fact that a module redefines`,
      help: 'give the custom fact a name of its own, since the structured fact may have another value',
      related: [{ at: fact.location, message: 'redefined here' }],
    });
  }
  const { shown, edit } = fact.modernPath ? rewrite(fact.modernPath) : { shown: undefined, edit: undefined };
  report({
    at,
    message: `${fact.name} is a legacy fact, which Puppet 8 agents no longer send`,
    help: shown ? `use ${shown}` : 'no structured fact has the same value, so work it out from those that there are',
    fix: edit && { title: `Use ${shown}`, safety: 'unsafe', edits: [edit] },
  });
}
