import { forEachChild, type Node, walk } from '@pplint/grammar';
import { perObject } from '@pplint/grammar/common';
import type { SourceFile } from '@pplint/project';

/** Cheap for a few questions about a file, as is usual. */
function descend({ tree }: SourceFile, node: Node): Node[] | undefined {
  const ancestors: Node[] = [];
  let next: Node | undefined = tree;
  const choose = (child: Node): void => {
    if (next !== node && child.start <= node.start && node.end <= child.end) next = child;
  };
  while (next && next !== node) {
    const parent: Node = next;
    ancestors.push(parent);
    next = undefined;
    forEachChild(parent, choose);
  }
  return next && ancestors;
}

const parentsOf = perObject((file: SourceFile) => {
  const parents = new Map<Node, Node | undefined>();
  walk(file.tree, (node, ancestors) => parents.set(node, ancestors.at(-1)));
  return parents;
});

const MAX_DESCENTS = 50;
const questionsAbout = perObject((_file: SourceFile) => ({ count: 0 }));

export function ancestorsOf(file: SourceFile, node: Node): Node[] {
  // The text of a heredoc lies outside its parent's range, so descending cannot find it.
  const found = questionsAbout(file).count++ < MAX_DESCENTS ? descend(file, node) : undefined;
  if (found) return found;
  const parents = parentsOf(file);
  const ancestors: Node[] = [];
  for (let parent = parents.get(node); parent; parent = parents.get(parent)) ancestors.push(parent);
  return ancestors.reverse();
}
