// How the main manifests give nodes their classes, as far as that shows without an evaluation.
import { type Expression, type Node, walk } from '@pplint/grammar';
import { normalName, withoutLeadingColons } from '@pplint/grammar/names';
import type { SourceFile } from '../model.ts';
import type { RoleFunction } from '../plugins/model.ts';
import type { Project } from '../project-interface.ts';
import { isRoleNamespace, soundsLikeRole } from '../roles.ts';
import type { NodeBlock } from './model.ts';

const INCLUDES = /^(?:include|contain|require)$/;
const LOOKS_UP = /^(?:lookup|hiera(?:_array|_include)?)$/;

/** A place that makes the name of a class of a variable, as `"role::${role}"` does. */
export interface Chooser {
  readonly block: NodeBlock | undefined;
  /** Empty where the variable holds the whole name. */
  readonly prefix: string;
  /** Undefined where something else follows the prefix. */
  readonly variable: string | undefined;
}

export interface Classification {
  readonly blocks: readonly NodeBlock[];
  /** The words of the main manifests, and the ENC's classes. */
  readonly mentioned: ReadonlySet<string>;
  readonly chooser: Chooser | undefined;
  readonly roleFunction: RoleFunction | undefined;
  /** The Hiera keys that may list classes, each with the node definition that looks it up. */
  readonly classKeys: ReadonlyMap<string, NodeBlock | undefined>;
  /** What each variable is set to, in each place. */
  readonly assigned: ReadonlyMap<string, readonly Expression[]>;
}

const literalOf = (node: Node | undefined): string | undefined =>
  node?.type === 'Name' || node?.type === 'String' ? node.value : undefined;

/** `trusted.extensions.pp_role` for `$trusted['extensions']['pp_role']`. A fact goes without `facts`. */
export function variableNameOf(node: Node | undefined): string | undefined {
  if (node?.type === 'Variable') return withoutLeadingColons(node.name);
  if (node?.type !== 'Access' || node.keys.length !== 1) return undefined;
  const [target, key] = [variableNameOf(node.target), literalOf(node.keys[0])];
  return target === undefined || key === undefined ? undefined : target === 'facts' ? key : `${target}.${key}`;
}

function callOf(node: Node): { readonly name: string; readonly values: readonly Expression[] } | undefined {
  if (node.type === 'MethodCall') return { name: node.name.value, values: [node.receiver, ...node.arguments] };
  return node.type === 'Call' ? { name: literalOf(node.callee) ?? '', values: node.arguments } : undefined;
}

/** The first argument of a lookup may be a hash of its options. */
function keyIn(node: Node | undefined): string | undefined {
  return literalOf(node?.type === 'Hash' ? node.entries.find(({ key }) => literalOf(key) === 'name')?.value : node);
}

/** What a name such as `"role::${role}"` is made of. */
function choiceIn(node: Node): Omit<Chooser, 'block'> | undefined {
  const [text, part, more] = node.type === 'InterpolatedString' ? node.parts : [];
  if (text?.type !== 'Text' || part?.type !== 'Interpolation' || more) return undefined;
  const prefix = withoutLeadingColons(text.value);
  const variable = variableNameOf(part.expression);
  const isRole = isRoleNamespace(prefix) || (/^(?:\w+::)+(?:\w+_)?$/.test(prefix) && soundsLikeRole(variable ?? ''));
  return isRole ? { prefix, variable } : undefined;
}

export function classificationOf(
  project: Project,
  files: readonly SourceFile[],
  blocks: readonly NodeBlock[],
): Classification {
  const mentioned = new Set(project.encNodes().flatMap(({ classes }) => classes.map(({ name }) => name)));
  const assigned = new Map<string, Expression[]>();
  const lookedUp = new Map<string, NodeBlock | undefined>();
  const called = new Set<string>();
  let chooser: Chooser | undefined;
  let byWholeName: Chooser | undefined;
  let includesValue = false;
  for (const file of files) {
    walk(file.tree, (node, ancestors) => {
      const block = (): NodeBlock | undefined => blocks.find((it) => ancestors.includes(it.node));
      if (node.type === 'Name' || node.type === 'String') mentioned.add(normalName(node.value));
      if (node.type === 'Assignment' && node.left.type === 'Variable')
        (assigned.get(node.left.name) ?? assigned.set(node.left.name, []).get(node.left.name)!).push(node.right);
      const choice = chooser ? undefined : choiceIn(node);
      if (choice) chooser = { ...choice, block: block() };
      const { name = '', values = [] } = callOf(node) ?? {};
      const key = LOOKS_UP.test(name) ? keyIn(values[0]) : undefined;
      if (key !== undefined && !lookedUp.has(key)) lookedUp.set(key, block());
      if (name === 'hiera_include' || (INCLUDES.test(name) && !values.every(literalOf))) includesValue = true;
      const variable = INCLUDES.test(name) ? variableNameOf(values[0]) : undefined;
      if (variable && soundsLikeRole(variable)) byWholeName ??= { prefix: '', variable, block: block() };
      if (values.length === 1 && literalOf(values[0]) && !project.builtins().functions.has(name)) called.add(name);
    });
  }
  const [roleFunction] = [...called].flatMap((name) => {
    const found = project.findRubyFunction(name);
    return (found.status === 'found' && found.value.givesRole) || [];
  });
  return {
    blocks,
    mentioned,
    chooser: chooser ?? (byWholeName && !assigned.has(byWholeName.variable!) ? byWholeName : undefined),
    roleFunction,
    classKeys: includesValue ? lookedUp : new Map(),
    assigned,
  };
}
