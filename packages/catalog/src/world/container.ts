// The parts of a catalog that refer to one another: resources, the bodies that declare them, and classes.
import type { Signature } from '@pplint/analysis';
import type { ClassDefinition } from '@pplint/grammar';
import type { Location } from '@pplint/project';
import type { Body, TypeInfo } from '../definitions.ts';
import { type Condition, NEVER } from '../logic/condition.ts';
import type { Attribute, Binding, Form, Settings } from '../values/settings.ts';
import type { Title, Value } from '../values/value.ts';
import type { Examined } from './examined.ts';
import type { Declaration, Usage } from './records.ts';

/** One declaration of one title, in one catalog. */
export class Resource {
  readonly type: TypeInfo;
  readonly title: Title;
  readonly when: Condition;
  readonly form: Form;
  /** Under which it is in the catalog, and not merely virtual. */
  realized: Condition;
  /** Under which its body has run. */
  evaluated: Condition = NEVER;
  body: Container | undefined = undefined;
  /** From `tag()`. */
  extraTags: Value[] | undefined = undefined;

  constructor(
    /** Its place among all resources of the catalog. */
    readonly index: number,
    readonly declaration: Declaration,
    /** Shared, so an override replaces it. */
    public examined: Examined,
    /** The scope that it is declared in. For a function that is the top scope. */
    readonly container: Container,
    readonly declaredBy: Container,
  ) {
    this.type = declaration.type;
    this.title = declaration.title;
    this.when = declaration.when;
    this.form = declaration.form;
    this.realized = declaration.form === 'regular' ? declaration.when : NEVER;
  }

  /** With defaults and overrides. */
  get settings(): Settings {
    return this.examined.settings;
  }

  get at(): Location {
    return this.declaration.at;
  }

  get attributes(): ReadonlyMap<string, Attribute> {
    return this.settings.attributes;
  }

  get isOpen(): boolean {
    return this.settings.isOpen;
  }

  get(name: string): Value {
    return this.settings.attributes.get(name)?.value;
  }

  /** With a parameter's default or Hiera's value, which Puppet sets on the resource as its body begins. */
  getBound(name: string): Value {
    return this.body?.parameters?.has(name) ? this.body.variables.get(name)?.value : this.get(name);
  }
}

/** One class in one catalog. Under conditions that exclude each other it is evaluated more than once. */
export interface ClassState {
  readonly name: string;
  /** Undefined if it is missing, or is not on disk. */
  readonly body: Body<ClassDefinition> | undefined;
  readonly isMissing: boolean;
  readonly resources: Resource[];
  /** Those of the resources that no resource-like declaration made. */
  readonly included: Resource[];
  readonly instances: Container[];
  declared: Condition;
  /** It has been evaluated once for all further conditions that cannot be decided. */
  isWidened: boolean;
}

const NO_VARIABLES: ReadonlyMap<string, Binding> = new Map();

/** One evaluation of the main manifest, a node, a class or a defined type, as the rest of the catalog sees it. */
export class Container {
  /** The top scope or the node's, where an unqualified name is looked for next. */
  readonly outer: Container | undefined;
  /** What it has assigned so far. Nothing else can read a defined type's, so those are given at its end. */
  variables = NO_VARIABLES;
  /** Under which its code ended in `fail()`, so that what it left unassigned does not matter. */
  failures: readonly Condition[] | undefined = undefined;
  /** By resource type. */
  defaults: Map<string, Settings> | undefined = undefined;
  inherits: ClassState | undefined = undefined;
  /** It may have variables that were not seen being assigned. */
  isOpen = false;
  isFinished = false;
  /** What its code read, once it has finished. */
  usage: Usage | undefined = undefined;

  constructor(
    readonly kind: 'main' | 'node' | 'class' | 'define',
    readonly when: Condition,
    /** Whose resource defaults it gets: the class that it inherits, or else what declared it. */
    readonly parent: Container | undefined,
    readonly definedAt: Location | undefined,
    /** Its class or defined type, and the declaration of that. */
    readonly code?: Body,
    readonly resource?: Resource,
  ) {
    this.outer = parent?.kind === 'main' || parent?.kind === 'node' ? parent : parent?.outer;
  }

  get name(): string {
    return this.code?.name ?? '';
  }

  /** Their values are among the variables. */
  get parameters(): Signature['parameters'] | undefined {
    return this.code?.signature.parameters;
  }

  inheritsFrom(className: string): boolean {
    for (let state = this.inherits; state; state = state.instances[0]?.inherits)
      if (state.name === className) return true;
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
