import ignore, { type Ignore } from 'ignore';
import { withinTimeLimit } from './time-limit.ts';

/** Each `**` can stand for any number of folders, and the ways multiply. */
const FEW_GLOBSTARS = 3;

const globstarsIn = (pattern: string): number => pattern.split('**').length - 1;

/** Spelt out, so that the published types do not need the library's. */
interface Patterns {
  test(path: string): { ignored: boolean; unignored: boolean };
}

/** Patterns as in `.gitignore`. If those with many `**` take too long, they are left out. */
export function ignorePatterns(patterns: readonly string[], options?: { allowRelativePaths: boolean }): Patterns {
  const matcherOf = (some: readonly string[]): Ignore => ignore({ ignorecase: false, ...options }).add(some);
  const all = matcherOf(patterns);
  const [worst] = patterns
    .filter((each) => globstarsIn(each) > FEW_GLOBSTARS)
    .sort((a, b) => globstarsIn(b) - globstarsIn(a));
  if (worst === undefined) return all;
  const quick = matcherOf(patterns.filter((each) => globstarsIn(each) <= FEW_GLOBSTARS));
  return {
    test(path) {
      const steps = (path.split('/').length + 1) ** globstarsIn(worst);
      return withinTimeLimit(`the glob ${worst}`, steps, () => all.test(path)) ?? quick.test(path);
    },
  };
}
