import type { DataDocument, DataEntry, DataNode } from '@pplint/project';
import type { Secret, WrittenSecret } from './model.ts';
import { hidesValue } from './names.ts';
import { isSensitiveKey } from './sensitive.ts';

/** In Hiera's data or configuration, or in the output of an ENC. */
export function secretsInData(text: string, { root, duplicates }: DataDocument): WrittenSecret[] {
  const found: WrittenSecret[] = [];
  // An alias gives the very node of its anchor, which may be reached both in the open and as a secret.
  const [seen, seenAsSecret] = [new Set<DataNode>(), new Set<DataNode>()];

  function visit(node: DataNode, isSecret: boolean, key: string): void {
    const visited = isSecret ? seenAsSecret : seen;
    if (visited.has(node)) return;
    visited.add(node);
    if (node.kind === 'list') for (const item of node.items) visit(item, isSecret, key);
    else if (node.kind === 'map')
      for (const { name, value } of node.entries.values()) visit(value, hidesValue(name, isSecret), key);
    else {
      const inset = /['"]/.test(text[node.start] ?? '') ? 1 : 0;
      const [start, end] = [node.start + inset, node.end - inset];
      const value = node.kind === 'scalar' ? String(node.value) : text.slice(start, end);
      const onlyIf: Secret['onlyIf'] = isSecret ? undefined : (analysis) => isSensitiveKey(analysis, key);
      found.push({ start, end, text: value, key, onlyIf });
    }
  }

  function visitEntry({ name, value }: DataEntry, key = name): void {
    visit(value, hidesValue(name), key);
  }

  const entriesOf = (node: DataNode | undefined): DataEntry[] =>
    node?.kind === 'map' ? [...node.entries.values()] : [];
  for (const entry of [...entriesOf(root), ...duplicates.map(({ first }) => first)]) {
    if (entry.name === 'lookup_options') continue;
    if (entry.name !== 'classes' || entry.value.kind !== 'map') visitEntry(entry);
    else
      for (const { name, value } of entriesOf(entry.value))
        for (const parameter of entriesOf(value)) visitEntry(parameter, `${name}::${parameter.name}`);
  }
  return found;
}
