import type { ClassDefinition, Definition, Node, NodeType, RuleContext, Variable, Visitor } from '@pplint/linter/api';
import { flatten } from './words.ts';

interface FreeVariable {
  readonly variable: Variable;
  readonly parent: Node | undefined;
  readonly owner: Definition | undefined;
}

// prettier-ignore
const SCOPES: ReadonlySet<NodeType> = new Set([
  'Program', 'ClassDefinition', 'DefineDefinition', 'FunctionDefinition', 'PlanDefinition', 'NodeDefinition', 'Lambda',
]);

const isScope = ({ type }: Node): boolean => SCOPES.has(type);
const isLocal = (scope: Node | undefined): boolean => scope !== undefined && scope.type !== 'Program';

/** A class inherits the variables of its parents, and a parent that we cannot see may have any. */
function mayInherit({ analysis, project }: RuleContext, owner: ClassDefinition, name: string): boolean {
  if (!owner.parent) return false;
  if (analysis.classVariables(owner.parent.value).some(({ binding }) => binding.name === name)) return true;
  const seen = new Set<Node>();
  for (let child = owner; child.parent && !seen.has(child);) {
    seen.add(child);
    const parent = project.findClass(child.parent.value);
    if (parent.status !== 'found') return parent.status === 'unknown';
    child = parent.value.node;
  }
  return false;
}

/**
 * Visits each read of an unqualified variable that its own class, define, function, plan, node or lambda does not
 * supply, so that it comes from node or top scope. Most reads are settled during the walk, without the analysis.
 */
export function onFreeVariable(
  context: RuleContext,
  visit: (free: FreeVariable) => void,
  isWanted: (name: string) => boolean = () => true,
): Required<Pick<Visitor, 'Parameter' | 'Assignment' | 'Variable' | 'end'>> {
  const scopesOf = new Map<string, Node[]>();
  const pending: FreeVariable[] = [];
  const bind = ({ name }: Variable, ancestors: readonly Node[]): void => {
    if (!isWanted(name)) return;
    const scope = ancestors.findLast(isScope)!;
    const scopes = scopesOf.get(name);
    if (!scopes) scopesOf.set(name, [scope]);
    else if (scopes[scopes.length - 1] !== scope) scopes.push(scope);
  };
  /** A scope around the variable that binds its name: the file's only if there is no other. */
  const scopeOf = ({ name, start }: Variable): Node | undefined => {
    const scopes = scopesOf.get(name) ?? [];
    let top: Node | undefined;
    for (let index = scopes.length - 1; index >= 0; index--) {
      const scope = scopes[index]!;
      if (start < scope.start || start >= scope.end) continue;
      if (scope.type !== 'Program') return scope;
      top = scope;
    }
    return top;
  };

  return {
    Parameter: ({ variable }, ancestors) => bind(variable, ancestors),
    Assignment({ left }, ancestors) {
      if (left.type === 'Variable') bind(left, ancestors);
      else for (const target of flatten(left)) if (target.type === 'Variable') bind(target, ancestors);
    },
    Variable(variable, ancestors) {
      const { name } = variable;
      if (!isWanted(name) || isLocal(scopeOf(variable)) || name.includes('::') || SET_BY_PUPPET.has(name)) return;
      pending.push({ variable, parent: ancestors.at(-1), owner: context.definition() });
    },
    end() {
      for (const free of pending) {
        const { variable, owner } = free;
        const scope = scopeOf(variable);
        if (/^\d+$/.test(variable.name) || (owner ? isLocal(scope) : scope)) continue;
        if (owner?.type === 'ClassDefinition' && mayInherit(context, owner, variable.name)) continue;
        // The text of a heredoc can lie outside the lambda that it belongs to.
        const read = context.analysis.variables(context.file).reads.get(variable);
        if (!read?.bindings.some(({ scope }) => scope.node.type !== 'Program')) visit(free);
      }
    },
  };
}

// prettier-ignore
export const SET_BY_PUPPET: ReadonlySet<string> = new Set([
  'name', 'title', 'module_name', 'caller_module_name', 'environment', 'facts', 'trusted', 'server_facts',
  'clientcert', 'clientversion', 'clientnoop', 'servername', 'serverip', 'serverip6', 'serverversion',
]);
