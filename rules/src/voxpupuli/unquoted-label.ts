import type { Node, RuleContext } from '@pplint/linter/api';
import { isBareWord, quoteWord } from '../shared/words.ts';

/** A capitalised word such as `Debian` that names no type. */
function isMistakenForType({ analysis }: RuleContext, name: string): boolean {
  if (name.includes('::')) return false;
  const { project } = analysis;
  if (project.builtins().dataTypes.has(name.toLowerCase())) return false;
  const definitions = [project.findTypeAlias(name), project.findResourceType(name), project.findDefine(name)];
  return definitions.every(({ status }) => status !== 'found');
}

/** Reports a label of a case or selector that is a string without quotes. */
export function reportUnquotedLabel(context: RuleContext, label: Node): void {
  if (!isBareWord(label) && (label.type !== 'TypeName' || !isMistakenForType(context, label.value))) return;
  const isType = label.type === 'TypeName';
  context.report({
    at: label,
    message: `label ${label.value} has no quotes${isType ? ', so Puppet takes it for a type' : ''}`,
    help: `write '${label.value}'`,
    fix: { ...quoteWord(label), safety: isType ? 'unsafe' : 'safe' },
  });
}
