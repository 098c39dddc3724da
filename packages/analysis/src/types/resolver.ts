import { type Expression, parse } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import type { Project } from '@pplint/project';
import { BOLT_TYPES } from './bolt.ts';
import { types, UNKNOWN } from './build.ts';
import { coreType, isCoreType, resourceOf, structOf } from './core.ts';
import { literalType } from './literal.ts';
import type { PuppetType } from './model.ts';
import { capitalize } from './print.ts';

/** Turns type expressions into types. An alias is followed only when a match needs it, so it may be recursive. */
export class TypeResolver {
  readonly resolve: (node: Expression) => PuppetType;
  readonly parse: (text: string) => PuppetType;
  readonly #project: Project;
  readonly #byName: (name: string) => PuppetType;
  /** A name without brackets, as most are. */
  readonly #bare: (written: string) => PuppetType;

  constructor(project: Project) {
    this.#project = project;
    this.#byName = project.inputs.memo((name: string) => this.#find(name));
    this.#bare = project.inputs.memo((written: string) => this.named(written, []));
    const byNode = project.inputs.memo((node: Expression) => this.#resolve(node));
    this.resolve = (node) => (node.type === 'TypeName' ? this.#bare(node.value) : byNode(node));
    this.parse = project.inputs.memo((text: string) => {
      const { tree, errors } = parse(`$type = ${text}`);
      const [statement] = tree.statements;
      const isOneType = errors.length === 0 && tree.statements.length === 1 && statement?.type === 'Assignment';
      return isOneType ? this.#resolve(statement.right) : UNKNOWN;
    });
  }

  named(written: string, parameters: readonly PuppetType[]): PuppetType {
    const name = normalName(written);
    if (isCoreType(name)) return coreType(name, parameters);
    const type = this.#byName(name);
    if (parameters.length === 0) return type;
    return type.kind === 'resource' ? resourceOf(name, parameters) : UNKNOWN;
  }

  #resolve(node: Expression): PuppetType {
    if (node.type === 'TypeName') return this.#bare(node.value);
    if (node.type === 'Parenthesized') return this.#resolve(node.expression);
    if (node.type !== 'Access' || node.target.type !== 'TypeName') return UNKNOWN;
    const [first] = node.keys;
    if (first?.type === 'Hash' && normalName(node.target.value) === 'struct') {
      return structOf(first.entries.map(({ key, value }) => [this.#parameter(key), this.#parameter(value)]));
    }
    return this.named(
      node.target.value,
      node.keys.map((key) => this.#parameter(key)),
    );
  }

  #parameter(node: Expression): PuppetType {
    return literalType(node, (inner) => {
      const isType = (inner.type === 'Access' ? inner.target : inner).type === 'TypeName';
      return isType ? types.type(this.#resolve(inner)) : UNKNOWN;
    });
  }

  #find(name: string): PuppetType {
    const project = this.#project;
    const resource: PuppetType = { kind: 'resource', typeName: name };
    if (project.builtins().resourceTypes.has(name)) return resource;
    const found = project.findTypeAlias(name);
    if (found.status === 'found') {
      const { node } = found.value;
      return { kind: 'alias', name: node.name.value, target: () => this.resolve(node.value) };
    }
    const isResource = project.findDefine(name).status === 'found' || project.findResourceType(name).status === 'found';
    if (isResource) return resource;
    return BOLT_TYPES.get(name) ?? { kind: 'alias', name: capitalize(name), target: () => UNKNOWN };
  }
}
