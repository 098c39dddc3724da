import type { Edit, Fact, Node, Range, SourceFile, TextContext, Variable } from '@pplint/linter/api';
import { replace } from './edits.ts';

/** Undefined if there is no such legacy fact, or if a module or `facts.d` defines a fact of that name. */
export function legacyFact({ project }: TextContext, name: string): Fact | undefined {
  if (project.builtins().fact(name)?.kind !== 'legacy') return undefined;
  const fact = project.findFact(name);
  if (fact?.kind !== 'legacy') return undefined;
  // `network_zone` is far likelier to be the site's own than to be about an interface called `zone`.
  const networkInterface = fact.modernPath?.[1] === 'interfaces' ? fact.modernPath[2] : undefined;
  return networkInterface === undefined || /\d|^(lo$|br_|en[a-f\dx]{3,}$|Ethernet)/.test(networkInterface)
    ? fact
    : undefined;
}

/** `['os']['family']`, as both Puppet and Ruby write it. */
export function keysOf(path: readonly string[]): string {
  return path.map((key, index) => (path[index - 1] === 'models' ? `[${key}]` : `['${key}']`)).join('');
}

/** Replaces a variable by a lookup in `$facts`, in code or in a string. */
export function readFromFacts(
  file: SourceFile,
  variable: Variable,
  parent: Node | undefined,
  path: readonly string[],
): Edit {
  const lookup = `facts${keysOf(path)}`;
  if (parent?.type === 'Interpolation' && !parent.enclosed) return replace(parent, `\${${lookup}}`);
  return replace(variable, file.text[variable.start] === '$' ? `$${lookup}` : lookup);
}

/** How one language writes a structured fact, and the edit that does it. */
type Rewrite = (path: readonly string[]) => { readonly shown: string; readonly edit: Edit | undefined };

export function reportLegacyFact({ report }: TextContext, at: Range, fact: Fact, rewrite: Rewrite): void {
  const { shown, edit } = fact.modernPath ? rewrite(fact.modernPath) : { shown: undefined, edit: undefined };
  report({
    at,
    message: `${fact.name} is a legacy fact, which Puppet 8 agents no longer send`,
    help: shown ? `use ${shown}` : 'no structured fact has the same value, so work it out from those that there are',
    fix: edit && { title: `Use ${shown}`, safety: 'unsafe', edits: [edit] },
  });
}
