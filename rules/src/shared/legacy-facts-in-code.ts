import { type Node, type RuleContext, type Variable, type Visitor, withoutLeadingColons } from '@pplint/linter/api';
import { replace } from './edits.ts';
import { hasLegacyName, keysOf, legacyFact, readFromFacts, reportLegacyFact } from './facts.ts';
import { onFreeVariable } from './free-variables.ts';
import { isAssignedAtTopOf, isSiteVariable } from './site-variables.ts';
import { isTopScopeName, simpleText } from './words.ts';

/** Reports `$::osfamily`, `$osfamily` and `$facts['osfamily']`. `isPassedIn` rules out a template's arguments. */
export function reportLegacyFactsInCode(context: RuleContext, isPassedIn?: (name: string) => boolean): Visitor {
  const { file } = context;
  const builtins = context.project.builtins();
  const checkVariable = (variable: Variable, parent: Node | undefined): void => {
    const name = withoutLeadingColons(variable.name);
    const fact = legacyFact(context, name);
    if (!fact || isSiteVariable(context, variable.name) || isAssignedAtTopOf(context.analysis, file, name)) return;
    if (name === variable.name && isPassedIn?.(name)) return;
    reportLegacyFact(context, variable, fact, (path) => ({
      shown: `$facts${keysOf(path)}`,
      edit: readFromFacts(file, variable, parent, path),
    }));
  };
  const free = onFreeVariable(
    context,
    ({ variable, parent }) => checkVariable(variable, parent),
    (name) => hasLegacyName(builtins, name),
  );

  return {
    Parameter: free.Parameter,
    Assignment: free.Assignment,
    end: free.end,
    Variable(variable, ancestors) {
      if (isTopScopeName(variable.name)) checkVariable(variable, ancestors.at(-1));
      else free.Variable(variable, ancestors);
    },
    Access(node) {
      const { target, keys, brackets } = node;
      if (target.type !== 'Variable' || (target.name !== 'facts' && target.name !== '::facts')) return;
      const name = keys.length === 1 ? simpleText(keys[0]) : undefined;
      const fact = name === undefined ? undefined : legacyFact(context, name);
      if (!fact) return;
      const key = { start: keys[0]!.start, end: keys[0]!.end };
      reportLegacyFact(context, { start: target.start, end: brackets.end }, fact, (path) => ({
        shown: `$facts${keysOf(path)}`,
        edit: replace(key, keysOf(path).slice(1, -1)),
      }));
    },
  };
}
