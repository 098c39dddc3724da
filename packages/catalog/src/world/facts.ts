import { type PuppetType, types } from '@pplint/analysis';
import { singleQuoted } from '@pplint/grammar/quoting';
import type { Absence, Project, Start } from '@pplint/project';
import type { EvaluateOptions } from '../model.ts';
import type { Universe } from '../universe.ts';
import { fromData } from '../values/print.ts';
import { Hash, Unknown, type Value } from '../values/value.ts';
import { domainsOf } from './domains.ts';
import { typeOfFact } from './fact-types.ts';
import { cutTo, hashOfFacts, valueAt, valueOfText, withValueAt } from './given-facts.ts';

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
  'facts trusted server_facts environment clientcert clientversion clientnoop servername serverip serverip6 serverversion serverimplementation pe_serverversion'.split(
    ' ',
  ),
);

export const SET_IN_ANY_SCOPE: ReadonlySet<string> = new Set(['name', 'title', 'module_name', 'caller_module_name']);

/** An agent adds these to what Facter found. */
const AGENT_FACTS = ['clientcert', 'clientversion', 'clientnoop'];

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
  /** `$facts`, if it is known. */
  readonly given: Hash | undefined;
  readonly #trusted: Value;
  readonly #byName = new Map<string, Value>();
  readonly #variables = new Map<string, Value>();

  constructor(universe: Universe, start: Start, data: EvaluateOptions['facts']) {
    this.#universe = universe;
    this.#start = start;
    const set = data ? undefined : start.facts?.();
    let given = data ? (fromData(data) as Hash) : set && hashOfFacts(set);
    for (const [name, text] of start.variables ?? []) {
      const keys = name.split('.');
      const value = valueOfText(name, text, valueAt(given, keys));
      this.settle(name, value);
      const isServers = SERVER_VARIABLES.has(keys[0]!) && !given?.entries.has(keys[0]);
      if (given && !isServers) given = withValueAt(given, keys, value);
    }
    this.#trusted = valueAt(given, ['trusted']);
    this.given = given && this.#asSent(given);
  }

  #asSent({ entries }: Hash): Hash {
    const sent = new Map(entries);
    sent.delete('trusted');
    for (const name of AGENT_FACTS) if (!sent.has(name)) sent.set(name, this.at(name));
    return new Hash(sent);
  }

  /** The given `$facts`, with nothing but that path. Whole, they would differ for each node, and so would each body. */
  along(keys: readonly string[]): Value {
    return cutTo(this.given, keys);
  }

  /** Of a top-scope variable that the manifests do not set. */
  absenceOf(name: string): Absence {
    const { project } = this.#universe;
    if (!this.given) return project.isUnsentFact(name) ? 'certain' : undefined;
    const isSet = this.given.entries.has(name) || SERVER_VARIABLES.has(name) || SET_IN_ANY_SCOPE.has(name);
    return isSet ? undefined : project.entryPoints().absenceOf(this.#start, name);
  }

  /** A top-scope variable that the manifests do not set. */
  variable(name: string): Value {
    if (!this.#variables.has(name)) this.#variables.set(name, this.#variable(name));
    return this.#variables.get(name);
  }

  /** A name that the code assigns only in other branches or scopes. */
  unassigned(name: string): Value {
    return this.#universe.symbols.named(`$${name}`);
  }

  /** By its dotted path. */
  at(name: string): Value {
    if (!this.#byName.has(name)) this.#byName.set(name, this.#create(name));
    return this.#byName.get(name);
  }

  /** From now on the fact is known. */
  settle(name: string, value: Value): void {
    this.#byName.set(modernName(this.#universe.project, name), value);
    this.#variables.clear();
  }

  #variable(name: string): Value {
    const { given } = this;
    if (name === 'facts') return given ?? this.at('');
    if (name === 'module_name') return '';
    if (name === 'title' || name === 'name') return 'main';
    if (!given) return this.at(modernName(this.#universe.project, name));
    if (given.entries.has(name) && !/^(?:environment|server_facts)$/.test(name)) return given.entries.get(name);
    return this.absenceOf(name) ? undefined : this.at(name);
  }

  #create(name: string): Value {
    if (this.#trusted && name.startsWith('trusted.')) return valueAt(this.#trusted, name.split('.').slice(1));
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
    const ofHost = isFullName && patterns ? hostname : undefined;
    const isFree = isFullName === undefined || isAnyNode === true || ofHost !== undefined;
    const type: PuppetType | undefined = domains
      ? { kind: 'enum', values: domains, ignoreCase: true }
      : ofHost === undefined
        ? typeOfFact(this.#universe.project, name)
        : types.partialString(`${ofHost}.`, '');
    return this.#universe.symbols.fact(name, `${isFree} ${domains ?? ofHost}`, (rank, hash) => {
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
