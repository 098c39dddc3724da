import type { BindingIn, Entity } from '@pplint/analysis';
import type { Range, Variable } from '@pplint/grammar';
import { relativePath, type SourceFile } from '@pplint/project';
import { type Code, found } from './code.ts';
import { parameterFor } from './hiera-names.ts';

/** A variable or parameter that Puppet code sets, however it is written where it is used. */
export interface Bound {
  readonly kind: 'bound';
  readonly name: string;
  readonly bindings: readonly [BindingIn, ...BindingIn[]];
}

/** A fact such as `os.family`, or a variable that Puppet sets. */
interface Given {
  readonly kind: 'fact' | 'special';
  readonly name: string;
}

/** What a name stands for. */
export type Subject = Entity | Bound | Given;

export function boundTo(bindings: readonly BindingIn[]): Bound | undefined {
  const [first, ...rest] = bindings;
  return first && { kind: 'bound', name: first.binding.name, bindings: [first, ...rest] };
}

export const isSameBound = (subject: Subject, bound: Bound): boolean =>
  subject.kind === 'bound' && subject.bindings.some(({ binding }) => binding === bound.bindings[0].binding);

/** `variable` is where it is assigned or declared. Other branches may assign it too. */
export function boundAt({ analysis }: Code, file: SourceFile, variable: Variable): Bound | undefined {
  const scope = analysis.variables(file).bindings.get(variable)?.scope;
  const isClass = scope?.node.type === 'ClassDefinition';
  const className = isClass ? analysis.definitions(file).find(({ node }) => node === scope.node)?.name : undefined;
  return boundTo((scope?.bindings.get(variable.name) ?? []).map((binding) => ({ file, binding, className })));
}

/** Gives one subject for an attribute, a `$class::name`, a Hiera key and the parameter that they all mean. */
export function canonical(code: Code, subject: Subject): Subject {
  if (subject.kind === 'variable' && subject.owner) {
    const first = code.analysis.classVariables(subject.owner.name).find(({ binding }) => binding.name === subject.name);
    return (first && boundAt(code, first.file, first.binding.variable)) ?? subject;
  }
  // A bare `Apache::Vhost` is written like a data type.
  if (subject.kind === 'dataType' && !code.project.builtins().dataTypes.has(subject.name)) {
    const asResource: Entity = { kind: 'resourceType', name: subject.name };
    const isAlias = code.project.findTypeAlias(subject.name).status === 'found';
    return !isAlias && code.analysis.signature(asResource).status === 'found' ? asResource : subject;
  }
  const parameter = subject.kind === 'hieraKey' ? parameterFor(subject.name) : subject;
  if (parameter?.kind !== 'parameter' || !parameter.owner) return subject;
  const signature = found(code.analysis.signature(parameter.owner));
  const node = signature?.parameters.get(parameter.name)?.node;
  return (node && signature.source && boundAt(code, signature.source.file, node.variable)) ?? subject;
}

/** The template's name, as `epp()` and `template()` take it. */
export function templateAt({ project }: Code, path: string): Entity | undefined {
  const module = project.moduleOf(path);
  return module && { kind: 'template', name: `${module.name}/${relativePath(`${module.directory}/templates`, path)}` };
}

/** The class, define, plan or template that takes it by name. */
export function parameterOwner(code: Code, { bindings: [{ file, binding }] }: Bound): Entity | undefined {
  if (binding.site.type !== 'Parameter') return undefined;
  if (binding.scope.node.type === 'Program') return templateAt(code, file.path);
  const { kind, name = '' } = code.analysis.definitions(file).find(({ node }) => node === binding.scope.node) ?? {};
  return kind === 'class' || kind === 'resourceType' || kind === 'plan' ? { kind, name } : undefined;
}

export function isTopScope({ bindings: [{ file, binding }] }: Bound): boolean {
  const { type } = binding.scope.node;
  return type === 'NodeDefinition' || (type === 'Program' && file.dialect !== 'epp');
}

/** A class that reads a variable of the site may get it from any node, so those of one name belong together. */
export function withSiteBindings(code: Code, bound: Bound): Bound {
  const paths = code.project.mainManifests();
  if (!isTopScope(bound) || !paths.includes(bound.bindings[0].file.path)) return bound;
  const files = paths.flatMap((path) => code.project.source(path) ?? []);
  const bindings = files.flatMap((file) =>
    code.analysis
      .variables(file)
      .scopes.filter(({ node }) => node.type === 'Program' || node.type === 'NodeDefinition')
      .flatMap((scope) => scope.bindings.get(bound.name) ?? [])
      .map((binding) => ({ file, binding, className: undefined })),
  );
  return boundTo(bindings) ?? bound;
}

/** The `c` of `$a::b::c`. */
export function lastSegment({ name, end }: Pick<Variable, 'name' | 'end'>): Range {
  return { start: end - (name.length - name.lastIndexOf(':') - 1), end };
}

/** The name under the cursor. */
export interface Target extends Range {
  readonly subject: Subject;
  /** What a name in a template is to its other callers. */
  readonly others?: readonly Subject[];
  readonly isDefinition: boolean;
}
