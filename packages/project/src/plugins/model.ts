import type { Location } from '../model.ts';

/** Something that Puppet ships, or that a module defines in Ruby. */
export interface Plugin {
  readonly name: string;
  /** Undefined for what Puppet ships. */
  readonly location?: Location | undefined;
  /** The author's description. Undefined for what Puppet ships. */
  readonly doc?: string | undefined;
}

/** Compared as text, so `true` and `'true'` are the same. */
export interface AllowedValues {
  readonly literals: readonly string[];
  /** In Ruby's syntax. */
  readonly patterns: readonly string[];
  /** Puppet refuses anything else. If false, these are only the usual values. */
  readonly exhaustive: boolean;
}

export interface ResourceAttribute extends Plugin {
  readonly kind: 'property' | 'parameter';
  readonly values?: AllowedValues | undefined;
  /** A Puppet type, which only the Resource API gives. */
  readonly dataType?: string | undefined;
  /** The Ruby source of the default, where it is short. */
  readonly defaultValue?: string | undefined;
}

/** A resource type written in Ruby. */
export interface ResourceType extends Plugin {
  /** Without the metaparameters. `name` is always accepted, even if it is not here. */
  readonly attributes: ReadonlyMap<string, ResourceAttribute>;
  /** Empty if they could not be read. */
  readonly namevars: readonly string[];
  /** Two resources with the same namevars clash. False for `exec`. */
  readonly isomorphic: boolean;
  /** It takes its namevars from the title in a way of its own. */
  readonly hasTitlePatterns: boolean;
  /** It may have attributes that are not listed. */
  readonly open: boolean;
}

export interface Provider {
  readonly name: string;
  /** By property, the listed values that it has no feature for. `*` stands for those of a pattern, such as a version. */
  readonly refuses: Readonly<Record<string, readonly string[]>>;
}

export interface Providers {
  readonly known: readonly Provider[];
  /** A module that is not seen may have others. */
  readonly open: boolean;
}

export interface SignatureParameter {
  readonly name: string;
  /** A Puppet type, with the function's local aliases expanded. */
  readonly dataType: string;
  readonly optional: boolean;
  /** Takes all further arguments. */
  readonly repeated: boolean;
}

export interface Signature {
  readonly parameters: readonly SignatureParameter[];
  readonly block: 'none' | 'optional' | 'required';
  /** Such as `Callable[1, 2]`. */
  readonly blockType?: string | undefined;
  readonly returnType?: string | undefined;
}

/** What a function's text suggests that it may do besides returning a value. */
export interface Effects {
  readonly declaresResources: boolean;
  readonly includesClasses: boolean;
  readonly setsVariables: boolean;
  readonly looksUpData: boolean;
}

/** A function such as `role(web)`, which includes the class of that name behind a prefix, and no other. */
export interface RoleFunction {
  readonly prefix: string;
  /** The top-scope variable that it sets to the name, with `separator` for each `::`. */
  readonly variable: string | undefined;
  readonly separator: string;
}

export interface RubyFunction extends Plugin {
  /** A call must fit one of them, unless `open`. */
  readonly signatures: readonly Signature[];
  /** It may accept calls that fit no signature. */
  readonly open: boolean;
  /** Written for `Puppet::Parser::Functions`, where only the number of arguments is declared. */
  readonly legacy: boolean;
  readonly effects: Effects;
  /** For one that includes classes, a namespace that it puts before a name, as `role(web)` may with `role::`. */
  readonly classPrefix?: string | undefined;
  readonly givesRole?: RoleFunction | undefined;
  /** Bolt ships it, so only plans have it. */
  readonly plansOnly: boolean;
}

export interface RubyDataType extends Plugin {
  readonly plansOnly: boolean;
}

export interface Fact extends Plugin {
  /** `name` is the dotted path, such as `os.release.major`. */
  readonly kind: 'core' | 'legacy' | 'custom' | 'external';
  /** `string`, `integer`, `boolean`, `map`, `array` and so on, where known. */
  readonly valueType?: string | undefined;
  /** The known keys below it. `*` stands for any name, as below `networking.interfaces`. */
  readonly children: ReadonlyMap<string, Fact>;
  /** For a legacy fact, the path of the core fact that has the same value, if one does. */
  readonly modernPath?: readonly string[] | undefined;
}

/** What Puppet 7 and 8, the agent's core modules, Facter and Bolt ship. */
export interface Builtins {
  readonly resourceTypes: ReadonlyMap<string, ResourceType>;
  readonly metaparameters: ReadonlyMap<string, ResourceAttribute>;
  readonly functions: ReadonlyMap<string, RubyFunction>;
  /** By lower-case name; each value's `name` has the capitals. */
  readonly dataTypes: ReadonlyMap<string, RubyDataType>;
  /** The top-level core and legacy facts with a fixed name. */
  readonly facts: ReadonlyMap<string, Fact>;
  /** Also knows the legacy facts with a varying name, such as `ipaddress_eth0`. */
  fact(name: string): Fact | undefined;
  /** A fact or a part of one, such as `['os', 'release']`. */
  factAt(path: readonly string[]): Fact | undefined;
}

/** What one module defines in Ruby and `facts.d`. It reads all of those files, so it is for listings. */
export interface ModulePlugins {
  readonly resourceTypes: readonly ResourceType[];
  readonly functions: readonly RubyFunction[];
  readonly dataTypes: readonly RubyDataType[];
  readonly facts: readonly Fact[];
}

/** Something whose use makes Puppet load a Ruby file. Facter loads each `fact` on every run; its name is its file's. */
export interface PluginUse {
  readonly kind: 'function' | 'resourceType' | 'dataType' | 'fact';
  readonly name: string;
}
