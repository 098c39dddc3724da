import type { Expression, Range } from '../ast.ts';

/** The few characters that best stand for an expression in a message. */
export function focusOf(expression: Expression): Range {
  let node = expression;
  while (node.type === 'Selector') node = node.subject;
  switch (node.type) {
    case 'Binary':
    case 'Assignment':
    case 'Relationship':
      return node.operatorRange;
    case 'MethodCall':
      return node.name;
    case 'Resource':
    case 'ResourceDefaults':
    case 'Collector':
      return node.resourceType;
    case 'ResourceOverride':
      return node.target;
    case 'Apply':
      return { start: node.start, end: node.parentheses.end };
    default:
      return 'keyword' in node ? node.keyword : node;
  }
}

export const DEFINITION_LABELS = {
  ClassDefinition: 'class',
  DefineDefinition: 'defined type',
  FunctionDefinition: 'function',
  PlanDefinition: 'plan',
  NodeDefinition: 'node',
  TypeAlias: 'type alias',
} as const;
