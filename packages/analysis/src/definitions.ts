import { perObject } from '@pplint/base/collections';
import type { Definition, Expression } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import type { SourceFile } from '@pplint/project';
import type { Declared } from './model.ts';
import { isDefinition } from './syntax.ts';

const KINDS: Readonly<Record<Definition['type'], Declared['kind']>> = {
  ClassDefinition: 'class',
  DefineDefinition: 'resourceType',
  FunctionDefinition: 'function',
  PlanDefinition: 'plan',
  TypeAlias: 'dataType',
  NodeDefinition: 'node',
};

const namesByNode = perObject((file: SourceFile) => new Map(definitionsOf(file).map(({ node, name }) => [node, name])));

/** Qualified by any enclosing class. */
export const fullNameOf = (file: SourceFile, node: Definition): string | undefined => namesByNode(file).get(node);

export const definitionsOf = perObject((file: SourceFile): readonly Declared[] => {
  const found: Declared[] = [];
  const collect = (statements: readonly Expression[], namespace: string): void => {
    for (const node of statements.filter(isDefinition)) {
      const isNode = node.type === 'NodeDefinition';
      const { start, end } = isNode ? node.keyword : node.name;
      const name = isNode
        ? node.matches.map((match) => file.text.slice(match.start, match.end)).join(', ')
        : namespace + normalName(node.name.value);
      found.push({ kind: KINDS[node.type], name, node, start, end });
      if (node.type === 'ClassDefinition') collect(node.body.statements, `${name}::`);
    }
  };
  collect(file.tree.statements, '');
  return found;
});
