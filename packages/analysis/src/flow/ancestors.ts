import { perObject } from '@pplint/base/collections';
import { forEachChild, type Node } from '@pplint/grammar';
import type { SourceFile } from '@pplint/project';

const parentsOf = perObject((file: SourceFile) => {
  const parents = new Map<Node, Node>();
  const visit = (parent: Node): void =>
    forEachChild(parent, (child) => {
      parents.set(child, parent);
      visit(child);
    });
  visit(file.tree);
  return parents;
});

export function ancestorsOf(file: SourceFile, node: Node): Node[] {
  const parents = parentsOf(file);
  const ancestors: Node[] = [];
  for (let parent = parents.get(node); parent; parent = parents.get(parent)) ancestors.push(parent);
  return ancestors.reverse();
}
