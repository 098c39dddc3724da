import { type PuppetType, types } from '@pplint/analysis';
import { singleQuoted } from '@pplint/grammar/quoting';
import type { Project, Start } from '@pplint/project';
import type { EvaluateOptions } from '../model.ts';
import type { Universe } from '../universe.ts';
import { fromData } from '../values/print.ts';
import { Hash, Unknown, type Value } from '../values/value.ts';
import { domainsOf } from './domains.ts';

const TEXT: PuppetType = { kind: 'string', min: 1, max: Infinity };

/** The facts that every node has. */
const FACT_TYPES = new Map<string, PuppetType>([
  ...'os.family os.name os.release.full os.release.major os.architecture os.hardware kernel kernelrelease kernelversion virtual networking.fqdn networking.hostname trusted.certname trusted.hostname clientcert'
    .split(' ')
    .map((name) => [name, TEXT] as const),
  ['is_virtual', types.boolean()],
]);

/** The facts that name the node, and whether each is its full name. */
const NAME_FACTS: ReadonlyMap<string, boolean> = new Map([
  ['trusted.certname', true],
  ['clientcert', true],
  ['networking.fqdn', true],
  ['trusted.hostname', false],
  ['networking.hostname', false],
]);

/** Variables that Puppet sets beside the facts. */
const SERVER_VARIABLES = new Set(
  'facts trusted server_facts environment clientcert clientversion clientnoop servername serverip serverversion'.split(
    ' ',
  ),
);

/** Core facts that say something about one another. */
function groupOf(name: string): string {
  if (/^(?:environment$|trusted\.ext)/.test(name)) return 'custom';
  if (/^(?:os\b|kernel|lsb|operatingsystem|macosx|windows|system32|selinux|path$|architecture|hardware)/.test(name))
    return 'os';
  return /^(?:is_virtual|virtual|hypervisors|dmi|cloud|ec2|gce|az_|xen)/.test(name)
    ? 'machine'
    : name.split('.', 1)[0]!;
}

export const isKnownFactName = (project: Project, name: string): boolean =>
  SERVER_VARIABLES.has(name) || project.builtins().fact(name) !== undefined;

const modernName = (project: Project, name: string): string =>
  project.builtins().fact(name)?.modernPath?.join('.') ?? name;

/** The dotted path of a key of a fact. That of `$facts` itself is empty. */
export const childName = (project: Project, parent: string, key: string): string =>
  parent === '' ? modernName(project, key) : `${parent}.${key}`;

/** The facts and top-scope variables of one node: given, implied by its name, or symbolic. */
export class Facts {
  readonly #universe: Universe;
  readonly #start: Start;
  readonly #given: Hash | undefined;
  readonly #byName = new Map<string, Value>();
  readonly #variables = new Map<string, Value>();

  constructor(universe: Universe, start: Start, given: EvaluateOptions['facts']) {
    this.#universe = universe;
    this.#start = start;
    this.#given = given && (fromData(given) as Hash);
    for (const [name, value] of start.variables ?? []) this.settle(name, value);
  }

  /** A top-scope variable that the manifests do not set. */
  variable(name: string): Value {
    if (!this.#variables.has(name)) this.#variables.set(name, this.#variable(name));
    return this.#variables.get(name);
  }

  /** A name that the code assigns only in other branches or scopes. */
  unassigned(name: string): Value {
    return this.#given ? this.variable(name) : this.#universe.symbols.named(`$${name}`);
  }

  /** By its dotted path. */
  at(name: string): Value {
    if (!this.#byName.has(name)) this.#byName.set(name, this.#create(name));
    return this.#byName.get(name);
  }

  /** From now on the fact is known. */
  settle(name: string, value: string): void {
    this.#byName.set(name, value);
    this.#variables.clear();
  }

  #variable(name: string): Value {
    const given = this.#given;
    if (name === 'facts') return given ?? this.at('');
    if (name === 'module_name') return '';
    if (name === 'title' || name === 'name') return 'main';
    if (!given || (SERVER_VARIABLES.has(name) && !given.entries.has(name)))
      return this.at(modernName(this.#universe.project, name));
    if (given.entries.has(name)) return given.entries.get(name);
    return modernName(this.#universe.project, name)
      .split('.')
      .reduce<Value>((found, key) => (found instanceof Hash ? found.entries.get(key) : undefined), given);
  }

  #create(name: string): Value {
    if (name === 'server_facts.environment') return this.at('environment');
    const { certname, hostname, patterns, isAnyNode } = this.#start;
    const isFullName = NAME_FACTS.get(name);
    const isDomain = /^(?:trusted|networking)\.domain$/.test(name);
    const domains = isDomain && patterns ? domainsOf(patterns) : undefined;
    const domain = domains?.length === 1 ? domains[0] : isDomain ? certname?.split(/\.(.+)/)[1] : undefined;
    // A name without a domain says nothing of the node's FQDN.
    const fullName = name !== 'networking.fqdn' || certname?.includes('.') ? certname : undefined;
    const known = domain ?? (isFullName ? fullName : isFullName === false ? hostname : undefined);
    if (known !== undefined) return known;

    // Where other node definitions take some names, this one's cannot be chosen freely.
    const isFree = isFullName === undefined || isAnyNode === true;
    const type: PuppetType | undefined = domains
      ? { kind: 'enum', values: domains, ignoreCase: true }
      : FACT_TYPES.get(name);
    return this.#universe.symbols.fact(name, `${isFree} ${domains}`, (rank, hash) => {
      const isCore = isKnownFactName(this.#universe.project, name.split('.', 1)[0]!);
      const unknown = new Unknown(labelOf(name, isCore), type, rank, hash);
      if (isFree) unknown.fact = { name, group: isFullName !== undefined ? 'name' : isCore ? groupOf(name) : 'custom' };
      return unknown;
    });
  }
}

function labelOf(name: string, isCore: boolean): string {
  if (name === '') return '$facts';
  const [first = '', ...keys] = name.split('.');
  const path = [first, ...keys].map((key) => `[${singleQuoted(key)}]`);
  const isVariable = SERVER_VARIABLES.has(first) || (!isCore && keys.length === 0);
  return isVariable ? `$${first}${path.slice(1).join('')}` : `$facts${path.join('')}`;
}
