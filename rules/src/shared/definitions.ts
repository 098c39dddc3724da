import type { ClassDefinition, DefineDefinition, Node, Parameter, Visitor } from '@pplint/linter/api';

export type ClassOrDefine = ClassDefinition | DefineDefinition;

export function isClassOrDefine(node: Node | undefined): node is ClassOrDefine {
  return node?.type === 'ClassDefinition' || node?.type === 'DefineDefinition';
}

export function onClassOrDefine(visit: (node: ClassOrDefine, ancestors: readonly Node[]) => void): Visitor {
  return { ClassDefinition: visit, DefineDefinition: visit };
}

/** Visits the parameters of classes and defined types. */
export function onParameter(visit: (parameter: Parameter, owner: ClassOrDefine) => void): Visitor {
  return onClassOrDefine((node) => {
    for (const parameter of node.parameters?.items ?? []) visit(parameter, node);
  });
}

/** As in `class ntp::config` and `defined type apache::vhost`. */
export function describe(node: ClassOrDefine): string {
  return `${node.type === 'ClassDefinition' ? 'class' : 'defined type'} ${node.name.value}`;
}

/** `Array` for both `Array` and `Array[String]`. */
export function typeNameOf(type: Node | undefined): string | undefined {
  const base = type?.type === 'Access' ? type.target : type;
  return base?.type === 'TypeName' ? base.value : undefined;
}
