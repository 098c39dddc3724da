import type { Node, Range, RuleContext, Visitor } from '@pplint/linter/api';
import { replace, unsafeFix } from '../shared/edits.ts';
import { flatten } from '../shared/words.ts';

const RELATIONSHIPS: ReadonlySet<string> = new Set(['before', 'require', 'notify', 'subscribe']);
const BLANKS_BEFORE_BRACKET = /[ \t]+(?=\[)/y;

/** Visits the titles of the resource references in relationship attributes. */
export function onReferenceTitle(visit: (title: Node) => void): Visitor {
  return {
    Attribute({ name, value }) {
      if (!RELATIONSHIPS.has(name.value)) return;
      for (const reference of flatten(value)) {
        if (reference.type !== 'Access' || reference.target.type !== 'TypeName') continue;
        for (const title of reference.keys.flatMap(flatten)) visit(title);
      }
    },
  };
}

/** Reports blanks between a type and its `[`: after `Class` and the data types, or after all others. */
export function reportDetachedBrackets(context: RuleContext, kind: 'dataType' | 'resourceType'): Visitor | undefined {
  const { file, report } = context;
  const check = ({ start, end }: Range): void => {
    BLANKS_BEFORE_BRACKET.lastIndex = end;
    if (!BLANKS_BEFORE_BRACKET.test(file.text)) return;
    const blanks = { start: end, end: BLANKS_BEFORE_BRACKET.lastIndex };
    const name = file.text.slice(start, end);
    const isDataType = name === 'Class' || context.project.builtins().dataTypes.has(name.toLowerCase());
    if (isDataType !== (kind === 'dataType')) return;
    report({
      at: { start, end: blanks.end + 1 },
      message: `a space after ${name} makes […] a separate array`,
      help: `write ${name}[…]`,
      fix: unsafeFix('Remove the space', replace(blanks, '')),
    });
  };
  if (!file.recovered) return { TypeName: check };
  // The parser may have skipped some of them.
  for (const token of file.tokens) if (token.kind === 'typeName') check(token);
  return undefined;
}
