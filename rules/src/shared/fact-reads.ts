import { type Expression, type Fact, type RuleContext, withoutLeadingColons } from '@pplint/linter/api';
import { isAssignedAtTopOf, isSiteVariable } from './site-variables.ts';
import { simpleText } from './words.ts';

export const isFactsHash = (node: Expression): boolean =>
  node.type === 'Variable' && withoutLeadingColons(node.name) === 'facts';

/** The fact that the expression reads, through `$facts` or as a variable. */
export function factRead(context: RuleContext, node: Expression): Fact | undefined {
  const { analysis, file, project } = context;
  if (node.type === 'Access') {
    const key = node.keys.length === 1 ? simpleText(node.keys[0]) : undefined;
    if (isFactsHash(node.target)) return key === undefined ? undefined : project.findFact(key);
    const children = factRead(context, node.target)?.children;
    return children?.get(key ?? '*') ?? children?.get('*');
  }
  if (node.type !== 'Variable') return undefined;
  const name = withoutLeadingColons(node.name);
  if (!project.builtins().fact(name) || isSiteVariable(context, node.name)) return undefined;
  if (isAssignedAtTopOf(analysis, file, name)) return undefined;
  return name !== node.name || analysis.resolveVariable(file, node).status !== 'found'
    ? project.findFact(name)
    : undefined;
}
