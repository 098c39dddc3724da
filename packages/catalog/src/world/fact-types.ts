// The types of the facts that Facter and the server give, whatever their values are.
import { type PuppetType, types } from '@pplint/analysis';
import type { Fact, Project } from '@pplint/project';

const TEXT: PuppetType = { kind: 'string', min: 1, max: Infinity };
const COUNT: PuppetType = { kind: 'integer', min: 0, max: Infinity };
const TABLE = types.hashOf(types.string());

const orAbsent = (type: PuppetType): PuppetType => types.union([type, types.undef]);
const each = (names: string, type: PuppetType): [string, PuppetType][] => names.split(' ').map((name) => [name, type]);

/** What every node has, and what the server adds. Any other fact is absent on some systems. */
const SPECIAL = new Map<string, PuppetType>([
  ...each('os.family os.name os.release.full os.release.major os.architecture os.hardware', TEXT),
  ...each('kernel kernelrelease kernelversion kernelmajversion virtual facterversion puppetversion', TEXT),
  ...each('networking.fqdn networking.hostname trusted.certname trusted.hostname clientcert environment', TEXT),
  ...each('os os.release networking trusted trusted.extensions', TABLE),
  ...each('trusted.domain servername serverip serverversion', orAbsent(types.string())),
  ['', TABLE],
  ['is_virtual', types.boolean()],
  ['processors.count', { kind: 'integer', min: 1, max: Infinity }],
  // Sites had a fact of this name long before Facter did, and mostly from outside the repository.
  ['cloud', types.unknown],
]);

function typeWherePresent({ valueType, children }: Fact): PuppetType {
  switch (valueType) {
    case 'string':
    case 'ip':
    case 'ip6':
    case 'mac':
      return types.string();
    case 'integer':
      return COUNT;
    // A whole number arrives as an Integer.
    case 'double':
      return types.union([types.float(), COUNT]);
    case 'boolean':
      return types.boolean();
    case 'array':
      return types.arrayOf();
    case 'map':
      return children.has('*') ? types.hashOf(types.string(), typeWherePresent(children.get('*')!)) : TABLE;
    default:
      return types.unknown;
  }
}

/** By its dotted path. Undefined if it is not known. */
export function typeOfFact(project: Project, name: string): PuppetType | undefined {
  if (SPECIAL.has(name)) return SPECIAL.get(name);
  const path = name.split('.');
  const fact = project.builtins().factAt(path);
  if (!fact) return undefined;
  // A module may replace a fact with one of another shape, but then it would break all code that reads `os`.
  const [first = ''] = path;
  const isReplaced = SPECIAL.get(first) !== TABLE && project.isCustomFact(first);
  // A site's own `network_zone` only looks like the legacy fact of an interface.
  const isLookalike = !project.builtins().facts.has(first);
  return isReplaced || isLookalike ? undefined : orAbsent(typeWherePresent(fact));
}
