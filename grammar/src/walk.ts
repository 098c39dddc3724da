import type * as Ast from './ast.ts';

type Node = Ast.Node;
type Visit = (node: Node) => void;

function each(nodes: readonly Node[], visit: Visit): void {
  for (let index = 0; index < nodes.length; index++) visit(nodes[index]!);
}

function sides({ left, right }: Ast.Binary | Ast.Assignment | Ast.Relationship, visit: Visit): void {
  visit(left);
  visit(right);
}

function conditional(node: Ast.If | Ast.Unless, visit: Visit): void {
  visit(node.test);
  visit(node.body);
  if (node.type === 'If') each(node.elsifs, visit);
  if (node.otherwise) visit(node.otherwise);
}

function callable(node: Exclude<Ast.Definition, Ast.NodeDefinition | Ast.TypeAlias>, visit: Visit): void {
  visit(node.name);
  if (node.parameters) visit(node.parameters);
  if (node.type === 'ClassDefinition' && node.parent) visit(node.parent);
  if (node.type === 'FunctionDefinition' && node.returnType) visit(node.returnType);
  visit(node.body);
}

// One small function for each type. V8 would compile a single switch anew each time that it met another type.
const CHILDREN_BY_TYPE: { readonly [Type in Ast.NodeType]?: (node: Ast.NodeOf<Type>, visit: Visit) => void } = {
  Program(node, visit) {
    if (node.parameters) visit(node.parameters);
    each(node.statements, visit);
  },
  Block: (node, visit) => each(node.statements, visit),
  InterpolatedString: (node, visit) => each(node.parts, visit),
  Heredoc: (node, visit) => each(node.parts, visit),
  Interpolation: (node, visit) => visit(node.expression),
  Parenthesized: (node, visit) => visit(node.expression),
  EppOutput: (node, visit) => visit(node.block ?? node.expression),
  Array: (node, visit) => each(node.elements, visit),
  Hash: (node, visit) => each(node.entries, visit),
  Entry(node, visit) {
    visit(node.key);
    visit(node.value);
  },
  Unary: (node, visit) => visit(node.operand),
  Binary: sides,
  Assignment: sides,
  Relationship: sides,
  Access(node, visit) {
    visit(node.target);
    each(node.keys, visit);
  },
  Call(node, visit) {
    visit(node.callee);
    each(node.arguments, visit);
    if (node.lambda) visit(node.lambda);
  },
  MethodCall(node, visit) {
    visit(node.receiver);
    visit(node.name);
    each(node.arguments, visit);
    if (node.lambda) visit(node.lambda);
  },
  Lambda(node, visit) {
    visit(node.parameters);
    if (node.returnType) visit(node.returnType);
    visit(node.body);
  },
  ParameterList: (node, visit) => each(node.items, visit),
  Parameter(node, visit) {
    if (node.dataType) visit(node.dataType);
    visit(node.variable);
    if (node.defaultValue) visit(node.defaultValue);
  },
  If: conditional,
  Unless: conditional,
  Elsif(node, visit) {
    visit(node.test);
    visit(node.body);
  },
  Else: (node, visit) => visit(node.body),
  Case(node, visit) {
    visit(node.subject);
    each(node.options, visit);
  },
  CaseOption(node, visit) {
    each(node.labels, visit);
    visit(node.body);
  },
  Selector(node, visit) {
    visit(node.subject);
    each(node.entries, visit);
  },
  Resource(node, visit) {
    visit(node.resourceType);
    each(node.bodies, visit);
  },
  ResourceBody(node, visit) {
    visit(node.title);
    each(node.attributes, visit);
  },
  Attribute(node, visit) {
    visit(node.name);
    visit(node.value);
  },
  ResourceDefaults(node, visit) {
    visit(node.resourceType);
    each(node.attributes, visit);
  },
  ResourceOverride(node, visit) {
    visit(node.target);
    each(node.attributes, visit);
  },
  Collector(node, visit) {
    visit(node.resourceType);
    if (node.query) visit(node.query);
    each(node.attributes, visit);
  },
  ClassDefinition: callable,
  DefineDefinition: callable,
  FunctionDefinition: callable,
  PlanDefinition: callable,
  NodeDefinition(node, visit) {
    each(node.matches, visit);
    if (node.parent) visit(node.parent);
    visit(node.body);
  },
  TypeAlias(node, visit) {
    visit(node.mapping ?? node.name);
    if (node.parent) visit(node.parent);
    visit(node.value);
  },
  Apply(node, visit) {
    each(node.arguments, visit);
    visit(node.body);
  },
};

const CHILDREN = new Map(Object.entries(CHILDREN_BY_TYPE)) as ReadonlyMap<string, (node: Node, visit: Visit) => void>;

/** What visits the direct children of such a node. Undefined for a leaf. */
export function childrenOf(type: Ast.NodeType): ((node: Node, visit: Visit) => void) | undefined {
  return CHILDREN.get(type);
}

/** Visits the direct children in source order. */
export function forEachChild(node: Node, visit: Visit): void {
  CHILDREN.get(node.type)?.(node, visit);
}

/** Visits `root` and everything below it, parents first. `ancestors` is reused between calls: copy it to keep it. */
export function walk(root: Node, enter: (node: Node, ancestors: readonly Node[]) => void): void {
  const ancestors: Node[] = [];
  const visit: Visit = (node) => {
    enter(node, ancestors);
    const children = CHILDREN.get(node.type);
    if (!children) return;
    ancestors.push(node);
    children(node, visit);
    ancestors.pop();
  };
  visit(root);
}
