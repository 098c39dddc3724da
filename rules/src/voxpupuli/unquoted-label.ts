import type { Node, RuleContext } from '@pplint/linter/api';
import { isMistakenForType } from '../shared/mistaken-type.ts';
import { isBareWord, quoteWord } from '../shared/words.ts';

/** Reports a label of a case or selector that is a string without quotes. */
export function reportUnquotedLabel({ project, report }: RuleContext, label: Node): void {
  if (!isBareWord(label) && !isMistakenForType(project, label)) return;
  const isType = label.type === 'TypeName';
  report({
    at: label,
    message: `label ${label.value} has no quotes${isType ? ', so Puppet takes it for a type' : ''}`,
    help: `write '${label.value}'`,
    fix: { ...quoteWord(label), safety: isType ? 'unsafe' : 'safe' },
  });
}
