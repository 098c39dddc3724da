import type { Signature } from '@pplint/analysis';
import type { Range } from '@pplint/grammar';
import type { Location } from '@pplint/project';
import type { ClassState } from './declare/classes.ts';
import type { Attributes, Resource } from './declare/resource.ts';
import type { Condition } from './logic/conditions.ts';
import type { Value } from './values/value.ts';

export interface Binding {
  readonly value: Value;
  /** Under which it is assigned. */
  readonly when: Condition;
  readonly path: string;
  readonly range: Range;
}

/** The variables of a lambda, function or template, or of a container. */
export class Scope {
  readonly variables = new Map<string, Binding>();
  readonly container: Container;
  /** Under which its code ended in `fail()`, so that what it left unassigned does not matter. */
  failures: Condition[] | undefined = undefined;

  /** An unqualified name is looked for in `outer` next. */
  constructor(
    readonly when: Condition,
    readonly outer: Scope | undefined,
    container?: Container,
  ) {
    this.container = container ?? (this as Scope as Container);
  }
}

export interface ContainerDetails {
  readonly kind: 'main' | 'node' | 'class' | 'define';
  /** Of the class or defined type. */
  readonly name: string;
  readonly when: Condition;
  readonly resource: Resource | undefined;
  /** Whose resource defaults it gets: the class that it inherits, or else what declared it. */
  readonly parent: Container | undefined;
  readonly inherits: ClassState | undefined;
  readonly definedAt: Location | undefined;
}

/** One evaluation of the main manifest, a node, a class or a defined type. */
export class Container extends Scope {
  readonly kind: ContainerDetails['kind'];
  readonly name: string;
  readonly resource: Resource | undefined;
  readonly parent: Container | undefined;
  readonly inherits: ClassState | undefined;
  readonly definedAt: Location | undefined;
  /** Of its class or defined type. Their values are among the variables. */
  parameters: Signature['parameters'] | undefined = undefined;
  /** By resource type. */
  defaults: Map<string, Attributes> | undefined = undefined;
  /** The types for which it sets defaults that are not known. */
  openDefaults: Set<string> | undefined = undefined;
  /** It may have variables that were not seen being assigned. */
  isOpen = false;
  isFinished = false;

  constructor(details: ContainerDetails) {
    const { parent } = details;
    super(details.when, parent?.kind === 'main' || parent?.kind === 'node' ? parent : parent?.outer);
    this.kind = details.kind;
    this.name = details.name;
    this.resource = details.resource;
    this.parent = parent;
    this.inherits = details.inherits;
    this.definedAt = details.definedAt;
  }

  isSubclassOf(other: Container): boolean {
    for (let state = this.inherits; state; state = state.instances[0]?.inherits) {
      if (other.kind === 'class' && state.name === other.name) return true;
    }
    return false;
  }

  /** The same class or defined type, if maybe not the same instance. */
  hasCodeOf(other: Container): boolean {
    return this.kind === other.kind && this.name === other.name;
  }
}

/** It, and then each container whose code declared the one before. */
export function* containersAround(within: Container | undefined): Generator<Container> {
  for (let container = within; container; container = container.resource?.declaredBy) yield container;
}
