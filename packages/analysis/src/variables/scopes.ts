import { perObject } from '@pplint/base/collections';
import { type Expression, forEachChild, type Node, type Variable } from '@pplint/grammar';
import type { SourceFile } from '@pplint/project';
import { blockEnds, branchesOf, type Conditional, isExhaustive } from '../flow/ends.ts';
import type { Binding, Read, Scope, Variables } from '../model.ts';
import { calledName } from '../syntax.ts';

interface OpenScope extends Scope {
  readonly bindings: Map<string, Binding[]>;
}

/** What a name may hold at some point of the code. */
interface Held {
  readonly bindings: readonly Binding[];
  /** One of them has run on every path. */
  readonly certain: boolean;
}

/** The names assigned in one branch or scope so far. */
interface Frame {
  readonly scope: OpenScope;
  readonly outer: Frame | undefined;
  readonly held: Map<string, Held>;
}

const NOTHING: Held = { bindings: [], certain: false };

/** Walks in the order of evaluation, so that a read sees only what was assigned before it. */
class ScopeBuilder {
  readonly scopes: Scope[] = [];
  readonly bindings = new Map<Variable, Binding>();
  readonly reads = new Map<Variable, Read>();
  #frame!: Frame;

  readonly visit = (node: Node): void => {
    switch (node.type) {
      case 'Variable':
        return this.#read(node);
      case 'Name':
      case 'String':
      case 'Text':
      case 'TypeName':
        return;
      case 'Parameter':
        if (node.dataType) this.visit(node.dataType);
        if (node.defaultValue) this.visit(node.defaultValue);
        return this.#bind(node.variable, node, undefined);
      case 'Assignment':
        this.visit(node.right);
        return this.#assign(node.left, node, node.operator === '=' ? node.right : undefined);
      case 'If':
      case 'Unless':
      case 'Case':
        return this.#conditional(node);
      case 'Selector':
        this.visit(node.subject);
        return this.#join(
          node.entries.map((entry) => this.#branch(entry)),
          true,
        );
      case 'Binary':
        this.visit(node.left);
        if (node.operator !== 'and' && node.operator !== 'or') return this.visit(node.right);
        return this.#join([this.#branch(node.right)], false);
      case 'Lambda':
      case 'Apply':
        return this.#scope(node, this.#frame);
      case 'Program':
      case 'ClassDefinition':
      case 'DefineDefinition':
      case 'FunctionDefinition':
      case 'PlanDefinition':
      case 'NodeDefinition':
        return this.#scope(node, undefined);
      default:
        return forEachChild(node, this.visit);
    }
  };

  #scope(node: Scope['node'], outer: Frame | undefined): void {
    const before = this.#frame;
    const scope: OpenScope = { node, parent: outer?.scope, bindings: new Map() };
    this.scopes.push(scope);
    this.#frame = { scope, outer, held: new Map() };
    forEachChild(node, this.visit);
    this.#frame = before;
  }

  #conditional(node: Conditional): void {
    const tests =
      node.type === 'Case'
        ? [node.subject, ...node.options.flatMap((option) => option.labels)]
        : [node.test, ...(node.type === 'If' ? node.elsifs.map((elsif) => elsif.test) : [])];
    tests.forEach(this.visit);
    const branches = branchesOf(node).map((block) => ({ held: this.#branch(block), ends: blockEnds(block) }));
    this.#join(
      branches.filter((branch) => !branch.ends).map((branch) => branch.held),
      isExhaustive(node),
    );
  }

  #branch(node: Node): Map<string, Held> {
    const outer = this.#frame;
    const frame: Frame = (this.#frame = { scope: outer.scope, outer, held: new Map() });
    this.visit(node);
    this.#frame = outer;
    const failsInstead = node.type === 'Entry' && calledName(node.value) === 'fail';
    return failsInstead ? new Map() : frame.held;
  }

  #join(branches: readonly Map<string, Held>[], isOneTaken: boolean): void {
    if (branches.every(({ size }) => size === 0)) return;
    const joined = new Map<string, { bindings: Binding[]; certainIn: number }>();
    for (const branch of branches) {
      for (const [name, { bindings, certain }] of branch) {
        let entry = joined.get(name);
        if (!entry) joined.set(name, (entry = { bindings: [], certainIn: 0 }));
        entry.bindings.push(...bindings);
        if (certain) entry.certainIn++;
      }
    }
    for (const [name, { bindings, certainIn }] of joined) {
      this.#hold(name, { bindings, certain: isOneTaken && certainIn === branches.length });
    }
  }

  #hold(name: string, held: Held): void {
    const before = this.#frame.held.get(name);
    this.#frame.held.set(
      name,
      before ? { bindings: [...before.bindings, ...held.bindings], certain: before.certain || held.certain } : held,
    );
  }

  #find(name: string, onlyIn?: Scope): Held {
    let found = NOTHING;
    for (let frame: Frame | undefined = this.#frame; frame && !found.certain; frame = frame.outer) {
      if (onlyIn && frame.scope !== onlyIn) break;
      const held = frame.held.get(name);
      if (held)
        found = found === NOTHING ? held : { bindings: [...held.bindings, ...found.bindings], certain: held.certain };
    }
    return found;
  }

  #read(variable: Variable): void {
    const { bindings, certain } = this.#find(variable.name);
    for (let index = 0; index < bindings.length; index++) (bindings[index]!.reads as Variable[]).push(variable);
    this.reads.set(variable, { variable, scope: this.#frame.scope, bindings, certain });
  }

  #assign(target: Expression, site: Node, value: Expression | undefined): void {
    if (target.type === 'Variable') this.#bind(target, site, value);
    else if (target.type === 'Array') for (const element of target.elements) this.#assign(element, site, undefined);
    else this.visit(target);
  }

  #bind(variable: Variable, site: Node, value: Expression | undefined): void {
    const { name } = variable;
    const { scope } = this.#frame;
    const binding: Binding = { name, variable, scope, site, value, reads: [], earlier: this.#find(name, scope) };
    this.bindings.set(variable, binding);
    const others = scope.bindings.get(name);
    if (others) others.push(binding);
    else scope.bindings.set(name, [binding]);
    this.#hold(name, { bindings: [binding], certain: true });
  }
}

export const variablesOf = perObject((file: SourceFile): Variables => {
  const builder = new ScopeBuilder();
  builder.visit(file.tree);
  const { scopes, bindings, reads } = builder;
  const scopeAt = (offset: number): Scope =>
    scopes.findLast(({ node }) => node.start <= offset && offset <= node.end) ?? scopes[0]!;
  return { scopes, bindings, reads, scopeAt };
});

/** The class, define, function, plan, node or file that a lambda is part of. */
export function outermost(scope: Scope): Scope {
  return scope.parent ? outermost(scope.parent) : scope;
}
