import { perObject, type Read, type RuleContext, type Scope, Spellings } from '@pplint/linter/api';
import { meant, reportIfReached } from '../names/support.ts';

/** A match, a qualified name, and the two that Puppet takes for undef where they are not set. */
const ALWAYS_READABLE = /^(?:\d+|(?:caller_)?module_name)$|::/;

const namesIn = perObject(({ bindings }: Scope) => new Spellings(bindings.keys()));

const scopesAround = (scope: Scope | undefined): Scope[] => (scope ? [scope, ...scopesAround(scope.parent)] : []);

/** A plan has no top scope and no facts. Only an `apply` block has more, from its targets; in YAML not even that. */
export function isUnsetInPlan({ file, kind }: RuleContext, { variable, bindings, scope }: Read): boolean {
  if (file.recovered || bindings.length > 0 || ALWAYS_READABLE.test(variable.name)) return false;
  const around = scopesAround(scope).map(({ node }) => node.type);
  return around.at(-1) === 'PlanDefinition' && (kind === 'yamlPlan' || !around.includes('Apply'));
}

export function reportUnsetInPlan(context: RuleContext): void {
  const { analysis, file, kind } = context;
  if (file.dialect !== 'plan') return;
  for (const read of analysis.variables(file).reads.values()) {
    if (!isUnsetInPlan(context, read)) continue;
    const { variable, scope } = read;
    const { name, end } = variable;
    const scopes = scopesAround(scope);
    const isLater = scopes.some(({ bindings }) => bindings.has(name));
    const [suggestion] = isLater ? [] : scopes.flatMap((each) => namesIn(each).nearest(name) ?? []);
    reportIfReached(context, variable, {
      at: variable,
      message: `'$${name}' is ${isLater ? 'read before it is set' : 'not set in this plan'}`,
      help: kind === 'yamlPlan' && !isLater ? 'if the $ is meant as text, put the value in single quotes' : undefined,
      ...meant(context, { start: end - name.length, end }, name, suggestion),
    });
  }
}
