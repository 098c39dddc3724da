import type { Range } from '@pplint/grammar';
import type { Location } from '@pplint/project';
import type { TypeInfo } from '../definitions.ts';
import { type Condition, NEVER } from '../logic/conditions.ts';
import type { Container } from '../scope.ts';
import type { Title, Value } from '../values/value.ts';

export interface Attribute {
  /** `undef` where it is not given. */
  readonly value: Value;
  /** Under which it is given, if the resource exists. */
  readonly when: Condition;
  readonly path: string;
  readonly nameRange: Range;
  readonly valueRange: Range;
  readonly setBy: Container;
  /** `written` by name, with `=>` or `+>`; `spread` from a hash; or by a resource `default`. */
  readonly how: '=>' | '+>' | 'spread' | 'default';
}

export type Attributes = Map<string, Attribute>;

/** The attributes of a resource body, override or collector. */
export interface Settings {
  readonly attributes: Attributes;
  /** There may be more, from a hash that is not known. */
  readonly isOpen: boolean;
}

export type Form = 'regular' | 'virtual' | 'exported';

export const placeOf = ({ path }: Attribute, { start, end }: Range): Location => ({ path, start, end });

/** One declaration of one title. */
export class Resource {
  /** Shared between the titles of a body, so it is replaced and never changed. */
  attributes: ReadonlyMap<string, Attribute>;
  isOpen: boolean;
  /** Under which it is in the catalog, and not merely virtual. */
  realized: Condition;
  /** Under which its body has run. */
  evaluated: Condition = NEVER;
  /** The values of a class's or define's parameters. */
  body: Container | undefined = undefined;
  /** From `tag()`. */
  extraTags: Value[] | undefined = undefined;

  constructor(
    /** Its place among all resources of the catalog. */
    readonly index: number,
    readonly type: TypeInfo,
    readonly title: Title,
    readonly when: Condition,
    readonly form: Form,
    settings: Settings,
    readonly at: Location,
    /** The scope that it is declared in. For a function that is the top scope. */
    readonly container: Container,
    readonly declaredBy: Container,
  ) {
    this.attributes = settings.attributes;
    this.isOpen = settings.isOpen;
    this.realized = form === 'regular' ? when : NEVER;
  }

  get(name: string): Value {
    return this.attributes.get(name)?.value;
  }

  /** With a parameter's default or Hiera's value, which Puppet sets on the resource as its body begins. */
  getBound(name: string): Value {
    return this.body?.parameters?.has(name) ? this.body.variables.get(name)?.value : this.get(name);
  }
}
