import type { Binding, Node, Read, RuleContext } from '@pplint/linter/api';
import { isSetBySite, isSiteVariable } from '../shared/site-variables.ts';

/** A loop may have no round just where the variable is not set. */
const BRANCHES = /^(?:If|Unless|Case|Selector|Lambda)$/;

const decides = (node: Node): boolean =>
  BRANCHES.test(node.type) || (node.type === 'Binary' && (node.operator === 'and' || node.operator === 'or'));

/** Whether the read runs even if the one `if` that holds the assignment, and has no `else`, does nothing. */
function outlastsBranch({ analysis, file }: RuleContext, { variable }: Read, { site }: Binding): boolean {
  const [branch, block] = analysis.ancestors(file, site).slice(-2);
  if (branch?.type !== 'If' || block !== branch.body || branch.otherwise || branch.elsifs.length > 0) return false;
  // Code is often left without a branch for a system that no node runs.
  if (variable.start < branch.end || analysis.needsFacts(file, site)) return false;
  const isOwn = (node: Node): boolean => node.start >= branch.end;
  const isInTest = (node: Node): boolean => {
    const test = 'test' in node ? node.test : 'subject' in node ? node.subject : 'left' in node ? node.left : undefined;
    return test !== undefined && variable.end <= test.end;
  };
  const around = analysis.ancestors(file, variable);
  const isInSameBlock = around.includes(analysis.ancestors(file, branch).at(-1)!);
  return isInSameBlock && around.filter(isOwn).every((node) => !decides(node) || isInTest(node));
}

/** Reports a variable that only one branch sets, and that is read whichever way it went. */
export function reportPartlySet(context: RuleContext): void {
  const { analysis, file, settings, report } = context;
  if (settings.puppetVersion === 7 || file.recovered) return;
  const seen = new Set<Binding>();
  for (const read of analysis.variables(file).reads.values()) {
    const { variable, bindings, certain } = read;
    const [binding] = bindings;
    if (certain || bindings.length !== 1 || seen.has(binding!) || !outlastsBranch(context, read, binding!)) continue;
    const { name } = variable;
    const { node: owner } = binding!.scope;
    const mayBeSetAbove =
      owner.type === 'Lambda' ? false : owner.type === 'Program' || ('parent' in owner && owner.parent);
    if (mayBeSetAbove || isSetBySite(context, name) || isSiteVariable(context, name)) continue;
    if (analysis.reach(file, variable) === 'never' || analysis.reach(file, binding!.site) === 'certain') continue;
    seen.add(binding!);
    report({
      at: variable,
      message: `'$${name}' is set in only one branch, and where it is not, Puppet 8 stops`,
      help: 'set it in an else too, to undef if need be',
      related: [{ at: binding!.variable, message: 'set only here' }],
      unproven: true,
    });
  }
}
