import { perObject } from '@pplint/base/collections';
import { dialectOf, type Range } from '@pplint/grammar';
import {
  digestOf,
  FileQuery,
  hasSkeleton,
  type Project,
  Skeleton,
  type SourceFile,
  type TextFile,
} from '@pplint/project';

/** One rule ignored over some lines. */
export interface Suppression extends Range {
  readonly rule: string;
  readonly reason: string;
  readonly firstLine: number;
  readonly lastLine: number;
}

export interface Suppressions {
  readonly active: readonly Suppression[];
  /** Blocks that are never closed, which ignore nothing, and ends that close nothing. */
  readonly unbalanced: readonly (Range & { readonly rule: string })[];
}

const NONE: Suppressions = { active: [], unbalanced: [] };
const DIRECTIVE = /\s*lint:(?:ignore:(\S+)|endignore\b)/y;

/** Each comment without its markers; `opening` is where the marker stands. */
function* commentBodies(file: TextFile | SourceFile): Generator<Range & { opening: number }> {
  if ('comments' in file && !('data' in file) && file.dialect !== 'epp') {
    for (const { start, end, text, kind } of file.comments) {
      yield { opening: start, start: start + (text[0] === '#' ? 1 : 2), end: kind === 'block' ? end - 2 : end };
    }
    return;
  }
  for (const match of file.text.matchAll(/(<%-? ?#|#)([ \t]*lint:.*?)(?:-?%>|$)/gm)) {
    const start = match.index + match[1]!.length;
    yield { opening: match.index, start, end: start + match[2]!.length };
  }
}

/** Reads puppet-lint's control comments: after code one covers its line, and alone it opens a block. */
export function findSuppressions(file: TextFile | SourceFile): Suppressions {
  const { text, lines } = file;
  if (!text.includes('lint:')) return NONE;

  const active: Suppression[] = [];
  const unbalanced: (Range & { rule: string })[] = [];
  const openBlocks: Suppression[][] = [];
  for (const comment of commentBodies(file)) {
    const body = text.slice(comment.start, comment.end);
    const named: (Range & { rule: string })[] = [];
    let consumed = 0;
    DIRECTIVE.lastIndex = 0;
    for (let match = DIRECTIVE.exec(body); match; match = DIRECTIVE.exec(body)) {
      consumed = DIRECTIVE.lastIndex;
      const end = comment.start + consumed;
      named.push({ rule: match[1] ?? '', start: end - match[0].trimStart().length, end });
    }
    if (named.length === 0) continue;

    const line = lines.lineAt(comment.opening);
    const reason = body.slice(consumed).trim();
    const opened: Suppression[] = [];
    for (const directive of named) {
      if (directive.rule !== '') opened.push({ ...directive, reason, firstLine: line, lastLine: line });
      else if (openBlocks.length === 0) unbalanced.push(directive);
      else active.push(...openBlocks.pop()!.map((suppression) => ({ ...suppression, lastLine: line })));
    }
    const followsCode = text.slice(lines.startOf(line), comment.opening).trim() !== '';
    if (followsCode) active.push(...opened);
    else if (opened.length > 0) openBlocks.push(opened);
  }
  return { active, unbalanced: [...unbalanced, ...openBlocks.flat()] };
}

const directivesOf = (text: string, path: string): string | false =>
  text.includes('lint:') && digestOf(new Skeleton(text, dialectOf(path), 'lint:').text);

const DIRECTIVES = new FileQuery({ name: 'lint directives', about: () => directivesOf });

/** For a caller that outlives edits to comments. It is made to rest on those that are directives, and on what they cover. */
export const suppressionsIn = perObject((project: Project): ((file: TextFile | SourceFile) => Suppressions) =>
  project.inputs.memo((file: TextFile | SourceFile): Suppressions => {
    if (hasSkeleton(file)) DIRECTIVES.find(project, '', [file.path]);
    return findSuppressions(file);
  }),
);

export function suppressionOf({ active }: Suppressions, rule: string, line: number): Suppression | undefined {
  return active.find((entry) => entry.rule === rule && entry.firstLine <= line && line <= entry.lastLine);
}
