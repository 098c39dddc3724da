import type {
  ClassDefinition,
  DefineDefinition,
  Parameter,
  ParameterList,
  PlanDefinition,
  Program,
  Range,
} from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import {
  type DataNode,
  type Defined,
  fieldOf,
  type Location,
  type Project,
  type Resolution,
  type ResourceType,
  type RubyFunction,
  type SourceFile,
  stringOf,
  withoutComments,
} from '@pplint/project';
import { givenField, type Task } from '@pplint/project/bolt';
import type { Entity, FunctionSignature, Overload, Signature, SignatureParameter } from './model.ts';
import { ANY, UNDEF, UNKNOWN } from './types/build.ts';
import { enumValues } from './types/explain.ts';
import { fits } from './types/match.ts';
import type { PuppetType } from './types/model.ts';
import type { TypeResolver } from './types/resolver.ts';

type Callable = ClassDefinition | DefineDefinition | PlanDefinition;

export const locationOf = (file: SourceFile, { start, end }: Range): Location => ({ path: file.path, start, end });

export function mapFound<From, To>(found: Resolution<From>, convert: (value: From) => To): Resolution<To> {
  return found.status === 'found' ? { status: 'found', value: convert(found.value) } : found;
}

/** The first that is found. Missing only if all are. */
export function firstFound<Value>(...searches: (() => Resolution<Value>)[]): Resolution<Value> {
  let result: Resolution<Value> = { status: 'missing' };
  for (const search of searches) {
    const found = search();
    if (found.status === 'found') return found;
    if (found.status === 'unknown' && (result.status === 'missing' || found.absentModule)) result = found;
  }
  return result;
}

class WrittenParameter implements SignatureParameter {
  readonly name: string;
  readonly required: boolean;
  readonly repeated: boolean;
  readonly typeText: string | undefined;
  readonly defaultText: string | undefined;
  readonly node: Parameter;
  readonly location: Location;
  readonly #types: TypeResolver;

  constructor(file: SourceFile, node: Parameter, types: TypeResolver) {
    const { variable, dataType, defaultValue, rest } = node;
    this.name = variable.name;
    this.required = !defaultValue && !rest;
    this.repeated = rest;
    this.typeText = dataType && withoutComments(file, dataType);
    this.defaultText = defaultValue && file.text.slice(defaultValue.start, defaultValue.end);
    this.node = node;
    this.location = locationOf(file, variable);
    this.#types = types;
  }

  /** Lazy, so that checking one attribute loads no alias of another. */
  get type(): PuppetType {
    return this.node.dataType ? this.#types.resolve(this.node.dataType) : ANY;
  }
}

/** One shape for what Puppet code, Ruby plugins and Puppet itself define. */
export class Signatures {
  readonly #project: Project;
  readonly #types: TypeResolver;
  readonly #byKind: Partial<Record<Entity['kind'], (name: string) => Resolution<Signature>>>;
  readonly #functions: (name: string) => Resolution<FunctionSignature>;

  constructor(project: Project, types: TypeResolver) {
    const { inputs } = project;
    this.#project = project;
    this.#types = types;
    this.#byKind = {
      class: inputs.memo((name: string) => mapFound(project.findClass(name), (it) => this.#defined('class', it))),
      plan: inputs.memo((name: string) => mapFound(project.findPlan(name), (it) => this.#plan(it))),
      task: inputs.memo((name: string) => mapFound(project.bolt.findTask(name), (it) => this.#task(it))),
      template: inputs.memo((name: string) => this.#template(name)),
      resourceType: inputs.memo((name: string) =>
        firstFound(
          () => mapFound(project.findResourceType(name), (type) => this.#rubyType(type)),
          () => mapFound(project.findDefine(name), (define) => this.#defined('define', define)),
        ),
      ),
    };
    this.#functions = inputs.memo((name: string) => this.#function(name));
  }

  of({ kind, name }: Entity): Resolution<Signature> {
    const found = this.#byKind[kind]?.(kind === 'template' ? name : normalName(name));
    return found ?? { status: 'unknown', reason: `a ${kind} takes no attributes` };
  }

  ofFunction(name: string): Resolution<FunctionSignature> {
    return this.#functions(normalName(name));
  }

  #parameters(file: SourceFile, list: ParameterList | undefined): SignatureParameter[] {
    return (list?.items ?? []).map((node) => new WrittenParameter(file, node, this.#types));
  }

  #written(kind: Signature['kind'], name: string, file: SourceFile, node: Callable | Program): Signature {
    const parameters = new Map<string, SignatureParameter>();
    for (const parameter of this.#parameters(file, node.parameters)) parameters.set(parameter.name, parameter);
    const location = locationOf(file, node.type === 'Program' ? { start: 0, end: 0 } : node.name);
    const header = node.type === 'Program' ? (node.parameters ?? node).end : node.body.start;
    const isBroken = file.recovered && file.errors.some(({ start }) => start >= node.start && start <= header + 1);
    const open = isBroken || (node.type === 'Program' && !node.parameters);
    return { kind, name, parameters, open, location, source: { file, node } };
  }

  #defined(kind: Signature['kind'], { name, file, node }: Defined<Callable>): Signature {
    return this.#written(kind, name, file, node);
  }

  #plan(plan: Defined<PlanDefinition>): Signature {
    const root = this.#project.bolt.source(plan.file.path)?.data.root;
    return { ...this.#defined('plan', plan), doc: stringOf(fieldOf(root, 'description')) };
  }

  #task({ name, metadata, scripts }: Task): Signature {
    const root = metadata?.data.root;
    const list = metadata?.tree.parameters;
    const parameters = new Map<string, SignatureParameter>();
    for (const parameter of metadata ? this.#parameters(metadata, list) : []) {
      const declared = fieldOf(fieldOf(root, 'parameters'), parameter.name);
      parameters.set(parameter.name, {
        ...parameter,
        type: parameter.type,
        // Unlike a plan, a task may be given nothing where its type takes undef.
        required: parameter.required && fits(parameter.type, UNDEF) === 'never',
        isSensitive: isSet(givenField(declared, 'sensitive')),
        doc: stringOf(fieldOf(declared, 'description')),
      });
    }
    return {
      kind: 'task',
      name,
      parameters,
      open: !list,
      location: { path: metadata?.path ?? scripts[0]!, start: 0, end: 0 },
      doc: stringOf(fieldOf(root, 'description')),
      supportsNoop: isSet(givenField(root, 'supports_noop')),
    };
  }

  #template(name: string): Resolution<Signature> {
    const found = this.#project.findTemplate(name);
    if (found.status !== 'found') return found;
    const file = this.#project.source(found.value);
    if (file?.dialect !== 'epp') return { status: 'unknown', reason: `${name} cannot be read as EPP` };
    return { status: 'found', value: this.#written('template', name, file, file.tree) };
  }

  #rubyType({ name, attributes, namevars, open, location, doc }: ResourceType): Signature {
    const parameters = new Map<string, SignatureParameter>();
    for (const attribute of attributes.values()) {
      const type = attribute.dataType === undefined ? ANY : this.#types.parse(attribute.dataType);
      parameters.set(attribute.name, {
        name: attribute.name,
        type,
        required: false,
        typeText: attribute.dataType,
        defaultText: attribute.defaultValue,
        values: attribute.values?.literals ?? enumValues(type),
        isNamevar: namevars.includes(attribute.name),
        location: attribute.location,
        doc: attribute.doc,
      });
    }
    return { kind: location ? 'rubyType' : 'builtinType', name, parameters, open, location, doc };
  }

  #function(name: string): Resolution<FunctionSignature> {
    const ruby = this.#project.findRubyFunction(name);
    const inRuby = (): Resolution<FunctionSignature> => mapFound(ruby, (it) => this.#rubyFunction(this.#forwarded(it)));
    if (ruby.status === 'found' && !(ruby.value.legacy && ruby.value.location)) return inRuby();
    const inPuppet = mapFound(this.#project.findFunction(name), ({ file, node }): FunctionSignature => {
      const parameters = this.#parameters(file, node.parameters);
      const returns = node.returnType ? this.#types.resolve(node.returnType) : UNKNOWN;
      // A function written in Puppet cannot use a block, and Puppet does not mind one.
      const overloads = [{ parameters, returns, block: 'optional' as const }];
      const location = locationOf(file, node.name);
      return { kind: 'puppet', name, overloads, open: file.recovered, location, source: { file, node } };
    });
    return firstFound(() => inPuppet, inRuby);
  }

  /** stdlib 9 keeps each old name as a function that takes anything, and hands it on to the name with `stdlib::`. */
  #forwarded(shim: RubyFunction): RubyFunction {
    const { name, legacy, location, signatures } = shim;
    const takesAnything = signatures.length === 1 && signatures[0]!.parameters.every((it) => it.repeated);
    if (legacy || !location || !takesAnything || this.#project.moduleOf(location.path)?.name !== 'stdlib') return shim;
    const target = this.#project.findRubyFunction(`stdlib::${name}`);
    return target.status === 'found' ? { ...shim, signatures: target.value.signatures, open: target.value.open } : shim;
  }

  #rubyFunction({ name, signatures, open, location, doc }: RubyFunction): FunctionSignature {
    const overloads = signatures.map(({ parameters, block, blockType, returnType }) => ({
      block,
      blockArity: arityOf(blockType),
      returns: returnType === undefined ? UNKNOWN : this.#types.parse(returnType),
      parameters: parameters.map(({ name: parameter, dataType, optional, repeated }) => ({
        name: parameter,
        type: this.#types.parse(dataType),
        typeText: dataType,
        required: !optional,
        repeated,
      })),
    }));
    return { kind: location ? 'ruby' : 'builtin', name, overloads, open, location, doc };
  }
}

/** As Ruby takes it: anything but false. */
const isSet = (node: DataNode | undefined): boolean => !!node && !(node.kind === 'scalar' && node.value === false);

function arityOf(blockType = ''): Overload['blockArity'] {
  const [, min, max] = /^Callable\[(\d+), ?(\d+)\]$/.exec(blockType) ?? [];
  return min === undefined ? undefined : { min: Number(min), max: Number(max) };
}
