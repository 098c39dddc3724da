import { defineRule, type Range, type SourceFile } from '@pplint/linter/api';
import { type ClassOrDefine, describe, onClassOrDefine } from '../shared/definitions.ts';
import { indexFrom, within } from '../shared/edits.ts';

/** Puppet Strings' `@param [Type] name`, and the older `[*name*]` and `$name:: text`. */
const ENTRY =
  /^(?:#|\/\*|[ \t]*\*)?[ \t]*(?:@param[ \t]+(?:\[.*?\][ \t]+)?(\w+)(?=\s|$)|\[\*(\w+)\*\]|\$(\w+)::(?=\s|$))/dgm;

interface Documentation {
  readonly entries: ReadonlyMap<string, readonly Range[]>;
  readonly isPrivate: boolean;
}

/** Reads all comments since the last code, as a header is often set off by an empty line. */
function documentationOf(file: SourceFile, node: ClassOrDefine): Documentation {
  const start = file.tokens[indexFrom(file.tokens, node.start) - 1]?.end ?? 0;
  const entries = new Map<string, Range[]>();
  let isPrivate = false;
  for (const comment of within(file.comments, { start, end: node.start })) {
    if (!/[@*$]/.test(comment.text)) continue;
    isPrivate ||= /@api\s+private\b/.test(comment.text);
    ENTRY.lastIndex = 0;
    for (let match; (match = ENTRY.exec(comment.text));) {
      const group = match.findLastIndex(Boolean);
      const [from, to] = match.indices![group]!;
      const name = match[group]!;
      entries.set(name, [...(entries.get(name) ?? []), { start: comment.start + from, end: comment.start + to }]);
    }
  }
  return { entries, isPrivate };
}

export default defineRule({
  name: 'parameter_documentation',
  summary: 'A parameter is not documented, is documented twice, or is documented but does not exist.',
  why: 'Editors and the reference documentation show these descriptions. Under `@api private` they may be left out.',
  bad: `# @summary Keeps the clock right.\nclass ntp (Array[String] $servers) {}`,
  good: `# @summary Keeps the clock right.\n# @param servers Whom to ask for the time.\nclass ntp (Array[String] $servers) {}`,
  create: ({ file, report }) =>
    onClassOrDefine((node) => {
      const { entries, isPrivate } = documentationOf(file, node);
      const names = new Set(node.type === 'DefineDefinition' ? ['name', 'title'] : []);
      for (const { variable } of node.parameters?.items ?? []) {
        const { name } = variable;
        names.add(name);
        if (isPrivate || entries.has(name)) continue;
        report({
          at: variable,
          message: `parameter $${name} of ${node.name.value} is not documented`,
          help: `add "# @param ${name} …" to the comment above it`,
        });
      }
      for (const [name, places] of entries) {
        if (places.length > 1) {
          for (const at of places)
            report({ at, message: `parameter $${name} is documented more than once`, help: 'keep one description' });
        } else if (!names.has(name)) {
          report({
            at: places[0]!,
            message: `${describe(node)} has no parameter $${name}`,
            help: 'remove or rename this description',
          });
        }
      }
    }),
});
