// What bodies hand to a catalog. None of it refers to one catalog, so all that have it share it.
import type { PuppetType } from '@pplint/analysis';
import type { Range, Relationship } from '@pplint/grammar';
import type { AssumptionName, DataNode, Location, SourceFile } from '@pplint/project';
import type { TypeInfo } from '../definitions.ts';
import type { KeyInfo } from '../hiera-keys.ts';
import type { Condition } from '../logic/condition.ts';
import type { FaultDetail, Gap, Inclusion } from '../model.ts';
import type { Form, Settings } from '../values/settings.ts';
import type { Reference, Title, Transformed, Value } from '../values/value.ts';
import type { Examined } from './examined.ts';

/** `include`, `contain`, `require`, `inherits`, or with `settings` a resource-like declaration. */
export interface ClassDeclaration {
  /** As written. */
  readonly name: string;
  readonly how: Inclusion['how'];
  readonly when: Condition;
  readonly at: Location;
  readonly settings: Settings | undefined;
  readonly isAtTop: boolean;
  /** The resource that it last made, which is mostly the same for every node. */
  made?: Declaration | undefined;
}

export type Query =
  | { readonly kind: 'all' | 'unknown' }
  | { readonly kind: 'and' | 'or'; readonly left: Query; readonly right: Query }
  | { readonly kind: '==' | '!='; readonly name: string; readonly value: Value };

export interface Collector {
  readonly type: string;
  readonly isExported: boolean;
  /** It stands as a statement and sets nothing, so it only realizes. */
  readonly onlyRealizes: boolean;
  readonly query: Query;
  readonly settings: Settings;
  readonly when: Condition;
  readonly at: Location;
}

/** One argument of `realize`. */
export interface Realization {
  readonly target: Reference;
  readonly when: Condition;
  readonly at: Location;
}

/** `File['/a'] { mode => '0600' }` */
export interface Override extends Realization {
  readonly settings: Settings;
  readonly isAtTop: boolean;
}

/** One side of an arrow. */
export interface Operand {
  readonly value: Value;
  readonly at: Location;
  /** In `a -> b -> c`, what stands in for an empty `b`. */
  readonly previous: Operand | undefined;
}

/** One arrow. Its operands are resolved when the catalog is finished. */
export interface Arrow {
  readonly left: Operand;
  readonly right: Operand;
  readonly operator: Relationship['operator'];
  readonly at: Location;
  readonly when: Condition;
}

/** The compilation stops under this condition, as its author intends. */
export interface Stop {
  readonly when: Condition;
  readonly at: Location;
  /** Undefined where it is no call of `fail()`, but a value that does not fit its type. */
  readonly message: Value;
}

/** What Ruby has made of a value that variables of other bodies may hold too. */
export interface ChangeInPlace {
  readonly original: Value;
  readonly value: Value;
}

/** Something that may declare anything, under the condition. */
export interface Unseen extends Gap {
  readonly when: Condition;
}

/** Unseen code with a fingerprint of its inputs, so that a diff can tell whether it may act otherwise. */
export interface PrintedGap extends Unseen {
  readonly print: string;
}

/** A fault of the code being evaluated, if its condition can hold. That is judged at the end. */
export interface Suspicion {
  readonly at: Location;
  readonly detail: FaultDetail;
  readonly when: Condition;
  /** Under which the code at fault runs at all. */
  readonly reach: Condition;
  /**
   * `evident`: it follows from the text of one body, so it is proven wherever that can run. `doubtful`: something unseen
   * could avert it. `named`: Hiera lacks something, which counts only for values of facts that the code names.
   */
  readonly proof?: 'evident' | 'doubtful' | 'named' | undefined;
  /** The value at fault, which may have been passed from afar. */
  readonly value?: Value;
  /** It lies in the arguments of this body, and so is the fault of the code that declares it. */
  readonly isOfCaller?: boolean | undefined;
}

export interface LookupRequest {
  /** It may dig, as `users.alice.uid` does. */
  readonly key: string;
  /** Under which the lookup is made. */
  readonly when: Condition;
  /** As for `lookup()`. */
  readonly merge?: Value;
  /** What an unknown result is known to be. */
  readonly type?: PuppetType | undefined;
  /** Puppet looks up a class's parameters before it sets any of them. */
  readonly isParameter?: boolean;
  /** The code has a value of its own, which is assumed to stand unless visible data replaces it. */
  readonly hasDefault?: boolean;
}

export interface Found {
  readonly value: Value;
  /** Under which some layer has the key. */
  readonly found: Condition;
  /** Only unseen data could give the value: the repository sets the key for other nodes, or for none. */
  readonly lacking?: 'here' | 'everywhere' | undefined;
}

/** A lookup that is made apart from the body that wants it, with all that it needs to know of that body. */
export interface LookupApart {
  readonly request: LookupRequest;
  readonly file: SourceFile;
  readonly node: Range;
  readonly path: Condition;
  readonly isAtTop: boolean;
  /** The names of the body's own variables. */
  readonly locals: readonly string[];
}

/** Undefined if the lookup reads one of the body's own variables, and so cannot be made apart. */
export type FoundApart = (Found & Pick<Usage, 'assumed'>) | undefined;

/** A value that was read from Hiera or the ENC. */
export interface DataHit {
  readonly key: string;
  readonly value: Value;
  readonly node: DataNode;
  readonly path: string;
}

/** What one body read, other than values. */
export class Usage {
  readonly manifests: SourceFile[] = [];
  readonly templates: string[] = [];
  readonly files: string[] = [];
  readonly hieraKeys: KeyInfo[] = [];
  readonly transformed: Transformed[] = [];
  /** Where a template has Ruby that is not followed. */
  readonly unfollowed: Location[] = [];
  /** Those that the user has not confirmed. */
  assumed: readonly AssumptionName[] | undefined = undefined;

  assume(name: AssumptionName): void {
    if (!this.assumed?.includes(name)) this.assumed = [...(this.assumed ?? []), name];
  }

  add(other: Usage): void {
    for (const file of other.manifests) if (!this.manifests.includes(file)) this.manifests.push(file);
    for (const path of other.templates) this.templates.push(path);
    for (const path of other.files) this.files.push(path);
    for (const key of other.hieraKeys) this.hieraKeys.push(key);
    for (const each of other.transformed) this.transformed.push(each);
    for (const at of other.unfollowed) this.unfollowed.push(at);
    for (const name of other.assumed ?? []) this.assume(name);
  }
}

/** What a body says of one resource. Every catalog that has it shares this object. */
export interface Declaration {
  readonly type: TypeInfo;
  readonly title: Title;
  readonly when: Condition;
  readonly form: Form;
  /** Without resource defaults. */
  readonly settings: Settings;
  readonly at: Location;
  /** It is made in a function or a template, and so belongs to the top scope. */
  readonly isAtTop: boolean;
  /** With the defaults that it was last declared under. */
  examined: Examined | undefined;
}
