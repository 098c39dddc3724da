import ignore, { type Ignore, type Options } from 'ignore';
import { withinTimeLimit } from './time-limit.ts';

/** Each `**` can stand for any number of folders, and the ways multiply. */
const FEW_GLOBSTARS = 3;

const globstarsIn = (pattern: string): number => pattern.split('**').length - 1;

/** Patterns as in `.gitignore`. If those with many `**` take too long, they are left out. */
export function ignorePatterns(patterns: readonly string[], options?: Options): Pick<Ignore, 'test'> {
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
