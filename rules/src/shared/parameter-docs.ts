import type { Comment, Range, SourceFile } from '@pplint/linter/api';
import type { ClassOrDefine } from './definitions.ts';
import { indexFrom, within } from './edits.ts';

/** Puppet Strings' `@param [Type] name`, and the older `[*name*]` and `$name:: text`. */
const ENTRY =
  /^(?:#|\/\*|[ \t]*\*)?[ \t]*(?:@param[ \t]+(?:\[.*?\][ \t]+)?(\w+)(?=\s|$)|\[\*(\w+)\*\]|\$(\w+)::(?=\s|$))/dgm;

interface Documentation {
  readonly entries: ReadonlyMap<string, readonly Range[]>;
  readonly isPrivate: boolean;
}

/** All comments since the last code, as a header is often set off by an empty line. */
export function headerOf(file: SourceFile, node: ClassOrDefine): readonly Comment[] {
  const start = file.tokens[indexFrom(file.tokens, node.start) - 1]?.end ?? 0;
  return within(file.comments, { start, end: node.start });
}

export function documentationOf(file: SourceFile, node: ClassOrDefine): Documentation {
  const entries = new Map<string, Range[]>();
  let isPrivate = false;
  for (const comment of headerOf(file, node)) {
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
