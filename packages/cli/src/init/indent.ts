import { layout, parse } from '@pplint/grammar';
import type { Settings } from '@pplint/linter';

const OPENS_BLOCK = /^( *)[^#\s].*[{([]\s*$/;
/** A line such as `f({` may be followed by one step or by two. */
const opensOneBracket = (line: string): boolean => line.split(/[{([]/).length === line.split(/[})\]]/).length + 1;

/** The step by which most blocks are indented. Undefined if there are none, or only tabs. */
function prevailingIndent(texts: readonly string[]): number | undefined {
  const votes = new Map<number, number>();
  for (const lines of texts.map((text) => text.split('\n'))) {
    for (const [index, line] of lines.entries()) {
      const outer = OPENS_BLOCK.exec(line)?.[1];
      const inner = /^( +)\S/.exec(lines[index + 1] ?? '')?.[1];
      const step = outer === undefined || inner === undefined ? 0 : inner.length - outer.length;
      if (step >= 2 && step <= 8 && opensOneBracket(line)) votes.set(step, (votes.get(step) ?? 0) + 1);
    }
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** The layout that most lines of these manifests already have. */
export function prevailingLayout(texts: readonly string[]): Pick<Settings, 'indentWidth' | 'strictIndentVersion'> {
  const indentWidth = prevailingIndent(texts);
  if (!indentWidth) return {};
  const files = texts.map((text) => parse(text, 'manifest')).filter(({ errors }) => errors.length === 0);
  const linesThatPass = (version: number | undefined): number =>
    files
      .flatMap((file) => layout.indentationOf(file, version))
      .filter(({ start, end, level }) => end - start === level * indentWidth).length;
  const versions = [undefined, 4, 3];
  const scores = versions.map(linesThatPass);
  return { indentWidth, strictIndentVersion: versions[scores.indexOf(Math.max(...scores))] };
}
