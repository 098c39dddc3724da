import { expandBraces } from '@pplint/project';

/** Rake's globs have braces, and a `*` that stays in its folder. They match files only, and never a folder with all in it. */
function asIgnorePatterns(glob: string): string[] {
  return (expandBraces(glob.replace(/^\.\//, '')) ?? []).map(
    (each) => `/${each.replace(/(?<!\*\*\/)(?<=^|\/)\*+$/, '*.*')}`,
  );
}

/** What the lint task leaves out for its `pattern` and its `ignore_paths`, as patterns of `.gitignore`. */
export function leftOutByRake(taken: readonly string[] | undefined, ignored: readonly string[] = []): string[] {
  const notTaken = taken ? ['*.pp', ...taken.flatMap(asIgnorePatterns).map((pattern) => `!${pattern}`)] : [];
  return [...notTaken, ...ignored.flatMap(asIgnorePatterns)];
}
