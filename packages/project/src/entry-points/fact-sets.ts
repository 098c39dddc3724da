// The forms in which Puppet, Facter, PuppetDB and facterdb write the facts of nodes.
import { groupBy } from '@pplint/base/collections';
import type { DataNode, DataProblem } from '../yaml/model.ts';
import { entriesOf, fieldOf, stringOf } from '../yaml/nodes.ts';
import { readJson } from '../yaml/read-json.ts';
import { readYaml } from '../yaml/read-yaml.ts';
import type { FactSet } from './model.ts';

/** Puppet's own YAML starts with it. */
const RUBY_TAG = /(?<=^\uFEFF?--- +)!ruby\/object:Puppet::Node::Facts/;

class Refusal extends Error {
  constructor(
    readonly at: DataNode | undefined,
    message: string,
  ) {
    super(message);
  }
}

/** PuppetDB keeps what the certificate says among the facts. */
function factSet(
  certname: string | undefined,
  facts: Iterable<readonly [string, DataNode]>,
  beside?: DataNode,
): FactSet {
  const values = new Map(facts);
  const trusted = [beside, values.get('trusted')].find((it) => it?.kind === 'map');
  values.delete('trusted');
  return { certname, values, trusted };
}

const pairsOf = (node: DataNode | undefined): [string, DataNode][] =>
  Array.from(entriesOf(node).values(), ({ name, value }) => [name, value]);

const isRow = (node: DataNode): boolean =>
  stringOf(fieldOf(node, 'name')) !== undefined && fieldOf(node, 'value') !== undefined;

const pairOfRow = (row: DataNode): [string, DataNode] => [stringOf(fieldOf(row, 'name'))!, fieldOf(row, 'value')!];

const certnameOf = (node: DataNode): string | undefined => stringOf(fieldOf(node, 'certname'));

/** A hash that holds a node's facts under a key, and is not those facts itself. */
function unwrapped(node: DataNode): FactSet | undefined {
  const certname = certnameOf(node) ?? stringOf(fieldOf(node, 'name'));
  const values = fieldOf(node, 'values');
  if (values?.kind === 'map' && (certname !== undefined || entriesOf(node).size <= 3))
    return factSet(certname, pairsOf(values));
  if (certname === undefined) return undefined;
  const facts = fieldOf(node, 'facts');
  const rows = fieldOf(facts, 'data');
  if (rows?.kind === 'list' && rows.items.every(isRow)) return factSet(certname, rows.items.map(pairOfRow));
  return facts?.kind === 'map' ? factSet(certname, pairsOf(facts), fieldOf(node, 'trusted')) : undefined;
}

function setsIn(root: DataNode | undefined): FactSet[] {
  if (root?.kind === 'map') return [unwrapped(root) ?? factSet(undefined, pairsOf(root))];
  if (root?.kind !== 'list') throw new Refusal(root, 'the facts must be a YAML or JSON hash');
  if (root.items.every(isRow))
    return Array.from(groupBy(root.items, certnameOf), ([certname, rows]) => factSet(certname, rows.map(pairOfRow)));
  return root.items.map((item) => {
    const set = unwrapped(item);
    if (set?.certname !== undefined) return set;
    throw new Refusal(item, "each item of a list must have a node's `certname` and all its `facts`");
  });
}

/** One set for each node that the file has. */
export function readFactSets(path: string, text: string): FactSet[] | DataProblem {
  const isJson = path.endsWith('.json') || (!/\.ya?ml$/.test(path) && /^\s*[[{]/.test(text));
  const { root, readable, errors, beyondLimit } = isJson
    ? readJson(text)
    : readYaml(text.replace(RUBY_TAG, (tag) => ' '.repeat(tag.length)));
  if (!readable) return errors[0] ?? { start: 0, end: 0, message: beyondLimit! };
  try {
    const sets = setsIn(root);
    // What a failed query of PuppetDB leaves behind would make every fact absent.
    if (sets.length === 0 || (entriesOf(root).size === 1 && fieldOf(root, 'error')))
      throw new Refusal(root, 'it holds no facts');
    return sets;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { start: error.at?.start ?? 0, end: error.at?.end ?? 0, message: error.message };
  }
}
