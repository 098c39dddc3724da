import type {
  ClassDefinition,
  Definition,
  Node,
  NodeType,
  Range,
  RuleContext,
  Variable,
  Visitor,
} from '@pplint/linter/api';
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
    else if (scopes.at(-1) !== scope) scopes.push(scope);
  };
  const isBound = ({ name, start }: Variable, owner: Range | undefined): boolean =>
    scopesOf
      .get(name)
      ?.findLast((scope) => scope.start <= start && start < scope.end && (!owner || scope.type !== 'Program')) !==
    undefined;

  return {
    Parameter: ({ variable }, ancestors) => bind(variable, ancestors),
    Assignment({ left }, ancestors) {
      if (left.type === 'Variable') bind(left, ancestors);
      else for (const target of flatten(left)) if (target.type === 'Variable') bind(target, ancestors);
    },
    Variable(variable, ancestors) {
      if (!isWanted(variable.name) || variable.name.includes('::') || SET_BY_PUPPET.has(variable.name)) return;
      const owner = context.definition();
      if (!isBound(variable, owner)) pending.push({ variable, parent: ancestors.at(-1), owner });
    },
    end() {
      for (const free of pending) {
        const { variable, owner } = free;
        if (/^\d+$/.test(variable.name) || isBound(variable, owner)) continue;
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
