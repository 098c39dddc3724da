import { type Expression, type Fact, type RuleContext, withoutLeadingColons } from '@pplint/linter/api';
import { isAssignedAtTopOf, isSiteVariable } from '../shared/site-variables.ts';
import { kindsOf } from '../shared/values.ts';
import { simpleText } from '../shared/words.ts';

export type ValueKind = 'string' | 'number' | 'boolean';

const KINDS: Readonly<Record<string, ValueKind>> = {
  string: 'string',
  integer: 'number',
  float: 'number',
  double: 'number',
  boolean: 'boolean',
};

function factRead(context: RuleContext, node: Expression): Fact | undefined {
  const { analysis, file, project } = context;
  if (node.type === 'Access') {
    const key = node.keys.length === 1 ? simpleText(node.keys[0]) : undefined;
    if (key === undefined) return undefined;
    const isRoot = node.target.type === 'Variable' && withoutLeadingColons(node.target.name) === 'facts';
    return isRoot ? project.findFact(key) : factRead(context, node.target)?.children.get(key);
  }
  if (node.type !== 'Variable') return undefined;
  const name = withoutLeadingColons(node.name);
  if (!project.builtins().fact(name) || isSiteVariable(context, node.name)) return undefined;
  if (isAssignedAtTopOf(analysis, file, name)) return undefined;
  return name !== node.name || analysis.resolveVariable(file, node).status !== 'found'
    ? project.findFact(name)
    : undefined;
}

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
