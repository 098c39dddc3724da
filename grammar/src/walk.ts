import type { Node } from './ast.ts';

type Visit = (node: Node) => void;

function each(nodes: readonly Node[], visit: Visit): void {
  for (let index = 0; index < nodes.length; index++) visit(nodes[index]!);
}

/** Visits the direct children in source order. */
export function forEachChild(node: Node, visit: Visit): void {
  switch (node.type) {
    case 'Program':
      if (node.parameters) visit(node.parameters);
      return each(node.statements, visit);
    case 'Block':
      return each(node.statements, visit);
    case 'InterpolatedString':
    case 'Heredoc':
      return each(node.parts, visit);
    case 'Interpolation':
    case 'Parenthesized':
      return visit(node.expression);
    case 'EppOutput':
      return visit(node.block ?? node.expression);
    case 'Array':
      return each(node.elements, visit);
    case 'Hash':
      return each(node.entries, visit);
    case 'Entry':
      visit(node.key);
      return visit(node.value);
    case 'Unary':
      return visit(node.operand);
    case 'Binary':
    case 'Assignment':
    case 'Relationship':
      visit(node.left);
      return visit(node.right);
    case 'Access':
      visit(node.target);
      return each(node.keys, visit);
    case 'Call':
      visit(node.callee);
      each(node.arguments, visit);
      if (node.lambda) visit(node.lambda);
      return;
    case 'MethodCall':
      visit(node.receiver);
      visit(node.name);
      each(node.arguments, visit);
      if (node.lambda) visit(node.lambda);
      return;
    case 'Lambda':
      visit(node.parameters);
      if (node.returnType) visit(node.returnType);
      return visit(node.body);
    case 'ParameterList':
      return each(node.items, visit);
    case 'Parameter':
      if (node.dataType) visit(node.dataType);
      visit(node.variable);
      if (node.defaultValue) visit(node.defaultValue);
      return;
    case 'If':
    case 'Unless':
      visit(node.test);
      visit(node.body);
      if (node.type === 'If') each(node.elsifs, visit);
      if (node.otherwise) visit(node.otherwise);
      return;
    case 'Elsif':
      visit(node.test);
      return visit(node.body);
    case 'Else':
      return visit(node.body);
    case 'Case':
      visit(node.subject);
      return each(node.options, visit);
    case 'CaseOption':
      each(node.labels, visit);
      return visit(node.body);
    case 'Selector':
      visit(node.subject);
      return each(node.entries, visit);
    case 'Resource':
      visit(node.resourceType);
      return each(node.bodies, visit);
    case 'ResourceBody':
      visit(node.title);
      return each(node.attributes, visit);
    case 'TypeAlias':
      visit(node.mapping ?? node.name);
      if (node.parent) visit(node.parent);
      return visit(node.value);
    case 'Attribute':
      visit(node.name);
      return visit(node.value);
    case 'ResourceDefaults':
      visit(node.resourceType);
      return each(node.attributes, visit);
    case 'ResourceOverride':
      visit(node.target);
      return each(node.attributes, visit);
    case 'Collector':
      visit(node.resourceType);
      if (node.query) visit(node.query);
      return each(node.attributes, visit);
    case 'ClassDefinition':
    case 'DefineDefinition':
    case 'FunctionDefinition':
    case 'PlanDefinition':
      visit(node.name);
      if (node.parameters) visit(node.parameters);
      if (node.type === 'ClassDefinition' && node.parent) visit(node.parent);
      if (node.type === 'FunctionDefinition' && node.returnType) visit(node.returnType);
      return visit(node.body);
    case 'NodeDefinition':
      each(node.matches, visit);
      if (node.parent) visit(node.parent);
      return visit(node.body);
    case 'Apply':
      each(node.arguments, visit);
      return visit(node.body);
    default:
  }
}

/** Visits `root` and everything below it, parents first. `ancestors` is reused between calls: copy it to keep it. */
export function walk(root: Node, enter: (node: Node, ancestors: readonly Node[]) => void): void {
  const ancestors: Node[] = [];
  const visit: Visit = (node) => {
    enter(node, ancestors);
    ancestors.push(node);
    forEachChild(node, visit);
    ancestors.pop();
  };
  visit(root);
}
