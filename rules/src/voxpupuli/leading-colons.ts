import type { Node, RuleContext } from '@pplint/linter/api';
import { replace, safeFix } from '../shared/edits.ts';
import { flatten, insideQuotes, leadingText } from '../shared/words.ts';

/** Reports the class names among `names` that start with `::`. */
export function reportLeadingColons({ report }: RuleContext, names: readonly Node[]): void {
  for (const node of names.flatMap(flatten)) {
    const name = leadingText(node);
    if (!name.startsWith('::')) continue;
    const { start } = insideQuotes(node);
    // Without its colons, a word such as `::site` or `::node` could be a keyword.
    const mayBeKeyword = node.type === 'Name' && KEYWORDS.has(name.slice(2));
    report({
      at: node,
      message: `class name ${name} starts with ::`,
      help: 'remove the ::, since class names are always absolute',
      fix: safeFix(
        'Remove ::',
        mayBeKeyword ? replace(node, `'${name.slice(2)}'`) : replace({ start, end: start + 2 }, ''),
      ),
    });
  }
}

// prettier-ignore
const KEYWORDS: ReadonlySet<string> = new Set([
  'and', 'application', 'apply', 'attr', 'case', 'class', 'consumes', 'default', 'define', 'else', 'elsif', 'false',
  'function', 'if', 'in', 'inherits', 'node', 'or', 'plan', 'private', 'produces', 'site', 'true', 'type', 'undef', 'unless',
]);
