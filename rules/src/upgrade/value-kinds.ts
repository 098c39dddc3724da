import type { Expression, RuleContext } from '@pplint/linter/api';
import { factRead } from '../shared/fact-reads.ts';
import { kindsOf } from '../shared/values.ts';

export type ValueKind = 'string' | 'number' | 'boolean';

const KINDS: Readonly<Record<string, ValueKind>> = {
  string: 'string',
  integer: 'number',
  float: 'number',
  double: 'number',
  boolean: 'boolean',
};

/** A parameter without a data type is taken to be of its default's kind. */
function standIn({ analysis, file }: RuleContext, node: Expression): Expression {
  const site = node.type === 'Variable' ? analysis.variables(file).reads.get(node)?.bindings[0]?.site : undefined;
  return site?.type === 'Parameter' && !site.dataType ? (site.defaultValue ?? node) : node;
}

/** What a fact, or a value that the file alone decides, is. */
export function valueKindOf(context: RuleContext, node: Expression): ValueKind | undefined {
  if (node.type === 'Parenthesized') return valueKindOf(context, node.expression);
  const factType = factRead(context, node)?.valueType;
  if (factType) return KINDS[factType];
  const kinds = new Set(
    [...kindsOf(context, standIn(context, node))].filter((kind) => kind !== 'undef').map((kind) => KINDS[kind]),
  );
  return kinds.size === 1 ? [...kinds][0] : undefined;
}

export function mayBeArray(context: RuleContext, node: Expression): boolean {
  const kinds = kindsOf(context, standIn(context, node));
  return kinds.has('array') || kinds.has('tuple');
}
