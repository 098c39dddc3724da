import { layerOf, type Module, perObject, type Reference, type RuleContext, Spellings } from '@pplint/linter/api';

const namesOf = perObject((modules: readonly Module[]) => new Spellings(modules.map(({ name }) => name)));

const sorted = (word: string): string => [...word].sort().join('');

/** Stricter than "did you mean", since `apache2`, `firewalld`, `mssql` and `ssh_key` are names in their own right. */
function isSlipOf(word: string, known: string): boolean {
  if (Math.abs(word.length - known.length) > 1 || known.length < 4) return false;
  let start = 0;
  while (start < word.length && word[start] === known[start]) start++;
  let end = 0;
  while (start + end < Math.min(word.length, known.length) && word.at(-1 - end) === known.at(-1 - end)) end++;
  const written = word.slice(start, word.length - end);
  const wanted = known.slice(start, known.length - end);
  if (written.length === 2 && sorted(written) === sorted(wanted)) return true;
  if (!/^[a-z]?$/.test(written) || !/^[a-z]?$/.test(wanted) || written === wanted) return false;
  return layerOf(known) !== 'component' || (known.length >= 6 && start > 0 && end > 0);
}

/**
 * The name that an unknown one is a slip of the keyboard away from. A module that we cannot see might still define it,
 * so this is never proof.
 */
export function likelySlip({ analysis, project }: RuleContext, reference: Reference): string | undefined {
  const { kind, name } = reference;
  if (kind !== 'class' && kind !== 'resourceType' && kind !== 'function') return undefined;
  if (reference.computed || analysis.locate(reference).status !== 'unknown') return undefined;
  const [first = '', ...rest] = name.split('::');
  if (project.module(first)) return undefined;

  const { resourceTypes, functions } = project.builtins();
  const builtIn = kind === 'class' || rest.length > 0 ? [] : (kind === 'function' ? functions : resourceTypes).keys();
  const modules = kind === 'function' && rest.length === 0 ? [] : namesOf(project.modules()).within(first, 1);
  const slip = [...builtIn, ...modules]
    .filter((known) => isSlipOf(first, known))
    .map((known) => [known, ...rest].join('::'))
    .find((corrected) => analysis.locate({ kind, name: corrected }).status === 'found');
  return slip && !project.moduleStatuses().has(first) ? slip : undefined;
}
