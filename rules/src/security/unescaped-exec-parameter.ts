import { defineRule, type Expression, optionsOf, type RuleContext, type Variable } from '@pplint/linter/api';
import { isClassOrDefine } from '../shared/definitions.ts';
import { onCommand } from './commands.ts';

/** Parameters like these are meant to be shell text. */
const SHELL_TEXT =
  /(^|_)(cmd|command|script|options?|opts?|args?|arguments|flags?|params|parameters|bin|binary|exec|executable)$/;

/** Numbers, booleans, enums and patterns cannot hold just anything. */
function isFreeText({ analysis }: RuleContext, dataType: Expression | undefined): boolean {
  return !dataType || optionsOf(analysis.resolveType(dataType)).some(({ kind }) => kind === 'string' || kind === 'any');
}

/** The free-text parameters that reach an expression as they are: directly, or through local variables. */
function parametersIn(context: RuleContext, node: Expression, followed: Set<Expression>): Variable[] {
  if (followed.has(node)) return [];
  followed.add(node);
  if (node.type === 'InterpolatedString' || node.type === 'Heredoc') {
    return node.parts.flatMap((part) => (part.type === 'Text' ? [] : parametersIn(context, part.expression, followed)));
  }
  if (node.type !== 'Variable' || SHELL_TEXT.test(node.name)) {
    return node.type === 'Variable' ? assignedStrings(context, node, followed) : [];
  }
  const bindings = context.analysis.variables(context.file).reads.get(node)?.bindings ?? [];
  const isTitle =
    bindings.length === 0 && /^(title|name)$/.test(node.name) && context.definition()?.type === 'DefineDefinition';
  const isParameter = bindings.some(
    ({ site, scope }) => site.type === 'Parameter' && isClassOrDefine(scope.node) && isFreeText(context, site.dataType),
  );
  return isTitle || isParameter ? [node] : assignedStrings(context, node, followed);
}

function assignedStrings(context: RuleContext, variable: Variable, followed: Set<Expression>): Variable[] {
  const bindings = context.analysis.variables(context.file).reads.get(variable)?.bindings ?? [];
  return bindings.flatMap(({ value }) => (value ? parametersIn(context, value, followed) : []));
}

export default defineRule({
  name: 'unescaped_exec_parameter',
  category: 'fault',
  summary: 'A parameter that can hold any text goes into the command of an `exec` unescaped.',
  why: 'A space breaks the command, and a quote or a semicolon runs another one, usually as root.',
  bad: `define app::user (String $login) { exec { "/usr/bin/app adduser \${login}": } }`,
  good: `define app::user (String $login) { exec { "add \${login}": command => ['/usr/bin/app', 'adduser', $login] } }`,
  create: (context) =>
    onCommand((command) => {
      const found = parametersIn(context, command, new Set());
      // A parameter that is the whole command is shell text on purpose.
      const names = new Set(found.filter((variable) => variable !== command).map(({ name }) => `$${name}`));
      if (names.size === 0) return;
      context.report({
        at: command,
        message: `this command takes ${[...names].join(', ')} unescaped`,
        help: 'pass the command as an array, use stdlib::shell_escape(), or narrow the type to a Pattern or Enum',
      });
    }),
});
