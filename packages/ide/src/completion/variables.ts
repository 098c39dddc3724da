import { type BindingIn, maskedFor } from '@pplint/analysis';
import { groupBy, perObject } from '@pplint/base/collections';
import type { Range } from '@pplint/grammar';
import type { Fact, SourceFile, TextFile } from '@pplint/project';
import { type Code, touches } from '../code.ts';
import { findFact } from '../facts.ts';
import { excerpt } from '../markdown.ts';
import type { Proposal } from './model.ts';
import { named } from './names.ts';

const SET_BY_PUPPET = ['facts', 'trusted', 'title', 'name', 'module_name', 'server_facts', 'environment'];
const TRUSTED_KEYS = ['certname', 'hostname', 'domain', 'extensions', 'external', 'authenticated'];

const shownOf = ({ binding }: BindingIn): Range | undefined =>
  binding.site.type === 'Parameter' ? binding.site.dataType : binding.value;

function proposalsOf(code: Code, bindings: readonly BindingIn[], qualifier: string): Proposal[] {
  const byFile = groupBy(bindings, ({ file }) => file);
  // One search for secrets serves all the variables of a file.
  const textOf = perObject((file: BindingIn['file']) =>
    maskedFor(
      code.analysis,
      file,
      byFile.get(file)!.flatMap((one) => shownOf(one) ?? []),
    ),
  );
  return bindings.map((one) => {
    const { file, binding, className } = one;
    const shown = shownOf(one);
    return {
      name: qualifier + binding.name,
      kind: 'variable',
      detail: shown && excerpt(textOf(file).slice(shown.start, shown.end), 50),
      entity: className
        ? { kind: 'variable', name: binding.name, owner: { kind: 'class', name: className } }
        : undefined,
    };
  });
}

/** Without their `$`. `typed` is what stands between that and the cursor. */
export function variables(code: Code, file: TextFile | SourceFile, offset: number, typed: string): Proposal[] {
  const top = typed.startsWith('::') ? '::' : '';
  const path = typed.slice(top.length);
  const className = path.slice(0, Math.max(0, path.lastIndexOf('::')));
  const classes = (path ? named(code, file, 'class', path) : [])
    .filter(({ name }) => name !== className)
    .map((item) => ({ ...item, name: `${top}${item.name}::`, leadsOn: true }));
  if (className) {
    return [...proposalsOf(code, code.analysis.classVariables(className), `${top}${className}::`), ...classes];
  }
  const inScope = ('tree' in file ? code.analysis.variablesAt(file, offset) : [])
    .filter((one) => one.file !== file || !touches(one.binding.variable, offset))
    .filter(({ binding }) => !top || binding.scope.node.type === 'Program');
  return [
    ...proposalsOf(code, inScope, top),
    ...SET_BY_PUPPET.map((name): Proposal => ({
      name: top + name,
      kind: 'variable',
      entity: { kind: 'variable', name },
    })),
    ...classes,
  ];
}

/** The path starts with `facts` or `trusted`. Legacy facts are left out, since Puppet 8 no longer has them. */
export function factKeys({ project }: Code, [hash, ...path]: readonly string[]): Proposal[] {
  if (hash === 'trusted') return path.length > 0 ? [] : TRUSTED_KEYS.map((name) => ({ name, kind: 'fact' }));
  const topLevel = (): Fact[] => [
    ...project.builtins().facts.values(),
    ...project.modules().flatMap((module) => project.pluginsOf(module).facts),
  ];
  const facts =
    path.length > 0
      ? [...(findFact(project, path)?.children ?? [])]
      : topLevel().map((fact) => [fact.name, fact] as const);
  return facts
    .filter(([name, { kind }]) => name !== '*' && kind !== 'legacy')
    .map(([name, { valueType, kind }]) => ({ name, kind: 'fact', detail: valueType ?? kind }));
}
