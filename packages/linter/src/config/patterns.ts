import { isInside, relativePath } from '@pplint/project';
import ignore from 'ignore';

export type PathTest = (path: string) => boolean;

/** Patterns as in `.gitignore`. They match nothing outside the directory. */
export function matchPatterns(directory: string, patterns: readonly string[]): PathTest {
  if (patterns.length === 0) return () => false;
  const matcher = ignore({ ignorecase: false }).add(patterns.map((pattern) => pattern.replace(/^(!?)\.\//, '$1/')));
  return (path) => path !== directory && isInside(directory, path) && matcher.ignores(relativePath(directory, path));
}

/** A whole text in which `*` stands for anything, `/` included, and `?` for one character. */
export function wildcardRegex(pattern: string, flags = ''): RegExp {
  const escaped = pattern.replace(/[.+^${}()|[\]\\]/g, '\\$&');
  return new RegExp(
    `^${escaped.replaceAll('?', '.').replace(/\*\*\/|\*+/g, (stars) => (stars.endsWith('/') ? '(?:[^]*/)?' : '[^]*'))}$`,
    flags,
  );
}

/** puppet-lint's `--ignore-paths`. */
export function matchIgnorePaths(directory: string, globs: readonly string[]): PathTest {
  const regexes = globs.map((glob) => wildcardRegex(glob.replace(/^\.\//, '')));
  return (path) => {
    const relative = relativePath(directory, path);
    return regexes.some((regex) => regex.test(relative) || regex.test(path));
  };
}
