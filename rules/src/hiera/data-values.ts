import { type DataNode, entriesOf, type Report } from '@pplint/linter/api';

/** The node and all that it holds, but for keys. What several aliases give comes once. */
export function valuesIn(root: DataNode): Set<DataNode> {
  const found = new Set([root]);
  for (const node of found) {
    if (node.kind === 'list') for (const item of node.items) found.add(item);
    else for (const { value } of entriesOf(node).values()) found.add(value);
  }
  return found;
}

/** The values of a hash, where a key may be written as a symbol. */
export const fieldsOf = (node: DataNode | undefined): Map<string, DataNode> =>
  new Map([...entriesOf(node)].map(([name, { value }]) => [name.replace(/^:/, ''), value]));

/** A symbol counts, since Hiera turns such a key into a string. */
export const isTextKey = (key: DataNode): boolean =>
  key.kind === 'unknown' || (key.kind === 'scalar' && typeof key.value === 'string');

/** What YAML can hold and Puppet has no type for. The file loads, and the lookup that finds it fails. */
export function foreignValuesIn(root: DataNode, text: string): Report[] {
  const faults: Report[] = [];
  for (const node of valuesIn(root)) {
    // Puppet's own undef and default are symbols.
    if (node.kind === 'unknown' && node.isSymbol && !/^:(?:undef|default)$/.test(text.slice(node.start, node.end))) {
      const message = 'YAML reads a value that starts with a colon as a Ruby symbol, which Hiera refuses';
      faults.push({ at: node, message, help: 'put it in quotes' });
    }
    for (const { key } of entriesOf(node).values()) {
      if (isTextKey(key) || (key.kind === 'scalar' && typeof key.value === 'number')) continue;
      const read = key.kind === 'scalar' ? String(key.value) : `a ${key.kind === 'map' ? 'hash' : 'list'}`;
      const message = `YAML reads this key as ${read}, and Hiera takes only strings and numbers for keys`;
      faults.push({ at: key, message, help: 'put it in quotes' });
    }
  }
  return faults;
}
