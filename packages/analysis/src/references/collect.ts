import { perObject } from '@pplint/base/collections';
import {
  type Access,
  type Attribute,
  type Call,
  type Collector,
  type Definition,
  type Expression,
  forEachChild,
  type MethodCall,
  type Node,
  type Resource,
} from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import type { SourceFile } from '@pplint/project';
import type { Entity, Reference, Use } from '../model.ts';
import { argumentsOf, calledName, flattened, literalText, unwrapped } from '../syntax.ts';
import { isCoreType } from '../types/core.ts';
import { referencesInCall } from './calls.ts';
import { MODULE_URL, Recorder } from './recorder.ts';

const isTypeName = (node: Expression, name: string): boolean =>
  node.type === 'TypeName' && normalName(node.value) === name;

/** No title is a data type, so `Optinal[String]` is meant for a data type too. */
function isDataType(key: Expression | undefined): boolean {
  const head = key?.type === 'Access' ? key.target : key;
  return head?.type === 'TypeName' && isCoreType(normalName(head.value));
}

class ReferenceCollector {
  readonly #out: Recorder;

  constructor(recorder: Recorder) {
    this.#out = recorder;
  }

  readonly visit = (node: Node): void => {
    switch (node.type) {
      case 'Variable':
        if (node.name.includes('::')) this.#out.variable(node, node.name, 'read', node);
        return;
      case 'String':
        if (node.value.includes('puppet:')) this.#out.source(node, 'read', node);
        return;
      case 'Name':
      case 'Text':
        return;
      case 'InterpolatedString':
        this.#out.source(node, 'read', node);
        break;
      case 'TypeName':
        this.#out.name('dataType', node, 'read', node);
        return;
      case 'Access':
        return this.#access(node, 'reference');
      case 'Call':
      case 'MethodCall':
        return this.#call(node);
      case 'Resource':
        return this.#resource(node);
      case 'ResourceDefaults':
        return this.#attributes(node.attributes, this.#resourceType(node.resourceType, 'defaults', node), 'defaults');
      case 'ResourceOverride':
        return this.#attributes(node.attributes, this.#overridden(node.target), 'override');
      case 'Collector':
        return this.#collector(node);
      case 'TypeAlias':
      case 'ClassDefinition':
      case 'DefineDefinition':
      case 'FunctionDefinition':
      case 'PlanDefinition':
      case 'NodeDefinition':
        return this.#definition(node);
      default:
    }
    forEachChild(node, this.visit);
  };

  #definition(node: Definition): void {
    const outer = this.#out.within;
    this.#out.within = node;
    if (node.type === 'ClassDefinition' && node.parent) this.#out.name('class', node.parent, 'inherits', node);
    if (node.type === 'TypeAlias') this.visit(node.value);
    else forEachChild(node, this.visit);
    this.#out.within = outer;
  }

  #access(node: Access, use: Use): void {
    const { target, keys } = node;
    if (target.type !== 'TypeName') return forEachChild(node, this.visit);
    const name = normalName(target.value);
    if (name === 'class') {
      for (const key of flattened(keys)) this.#out.name('class', key, use, node);
    } else if (isCoreType(name) || isDataType(keys[0])) {
      this.visit(target);
    } else {
      const owner = this.#out.name('resourceType', target, use, node);
      for (const key of flattened(keys)) this.#out.name('resource', key, use, node, owner);
    }
    for (let index = 0; index < keys.length; index++) this.visit(keys[index]!);
  }

  #call(node: Call | MethodCall): void {
    const name = calledName(node);
    const callee = node.type === 'Call' ? node.callee : node.name;
    if (name === undefined) this.visit(callee);
    else if (callee.end > callee.start) this.#out.name('function', callee, 'call', node);
    const values = argumentsOf(node);
    if (name !== undefined) referencesInCall(this.#out, name, node, values);
    const use = name === 'include' || name === 'contain' || name === 'require' ? name : undefined;
    for (const value of values) {
      // `defined(File['/a'])` needs the type, so only a class is merely tested.
      const isClass = value.type === 'Access' && isTypeName(value.target, 'class');
      if (isClass && (use || name === 'defined')) this.#access(value, use ?? 'test');
      else this.visit(value);
    }
    if (node.lambda) this.visit(node.lambda);
  }

  #resourceType(node: Expression, use: Use, site: Node): Entity[] {
    const isWrapped = node.type === 'Access' && isTypeName(node.target, 'resource') && node.keys.length === 1;
    const name = isWrapped ? node.keys[0]! : node;
    if (name.type !== 'TypeName') this.visit(name);
    const text = name.type === 'TypeName' ? name.value : literalText(name);
    if (text !== undefined && normalName(text) === 'class') return [];
    const owner = this.#out.name('resourceType', name, use, site);
    return owner ? [owner] : [];
  }

  #resource(node: Resource): void {
    const isClass = node.resourceType.type === 'Name' && node.resourceType.value === 'class';
    const resourceTypes = isClass ? [] : this.#resourceType(node.resourceType, 'declare', node);
    const owners = node.bodies.map((body) => {
      this.visit(body.title);
      const titles = flattened([body.title]).filter((title) => title.type !== 'Default');
      if (isClass) return titles.flatMap((title) => this.#out.name('class', title, 'declare', body) ?? []);
      for (const owner of resourceTypes) {
        for (const title of titles) this.#out.name('resource', title, 'declare', body, owner);
      }
      return resourceTypes;
    });
    node.bodies.forEach(({ title, attributes }, index) => {
      if (title.type !== 'Default') this.#attributes(attributes, owners[index]!, 'declare');
      else this.#attributes(attributes, isClass ? owners.flat() : resourceTypes, 'defaults');
    });
  }

  #overridden(target: Expression): Entity[] {
    if (target.type !== 'Access' || target.target.type !== 'TypeName') {
      this.visit(target);
      return [];
    }
    this.#access(target, 'override');
    const name = normalName(target.target.value);
    return isCoreType(name) ? [] : [{ kind: 'resourceType', name }];
  }

  #collector(node: Collector): void {
    const [owner] = this.#resourceType(node.resourceType, 'collect', node);
    const query = (test: Expression): void => {
      const inner = unwrapped(test);
      if (inner.type !== 'Binary') return;
      if (inner.operator === 'and' || inner.operator === 'or') return [inner.left, inner.right].forEach(query);
      const key = inner.left.type === 'Name' ? inner.left.value : undefined;
      if (key === 'title') this.#out.name('resource', inner.right, 'collect', node, owner);
      else if (key) this.#out.name('parameter', inner.left, 'collect', inner, owner);
    };
    if (node.query && owner) query(node.query);
    if (node.query) this.visit(node.query);
    this.#attributes(node.attributes, owner ? [owner] : [], 'override');
  }

  #attributes(attributes: readonly Attribute[], owners: readonly Entity[], use: Use): void {
    for (let index = 0; index < attributes.length; index++) {
      const attribute = attributes[index]!;
      const { name, value } = attribute;
      for (let at = 0; at < owners.length; at++) {
        if (name.value === '*') this.#out.keys(value, use, owners[at]);
        else this.#out.attribute(attribute, use, owners[at]!);
      }
      if (name.value !== 'source') this.visit(value);
      else this.#sources(attribute);
    }
  }

  /** Puppet takes the first source that exists. */
  #sources(attribute: Attribute): void {
    const sources = flattened([attribute.value]);
    for (const source of sources) {
      const start = source.type === 'InterpolatedString' ? source.parts[0] : source;
      const isUrl = (start?.type === 'Text' || start?.type === 'String') && MODULE_URL.test(start.value);
      if (isUrl) this.#out.source(source, sources.length > 1 ? 'alternative' : 'read', attribute);
      if (isUrl) forEachChild(source, this.visit);
      else this.visit(source);
    }
  }
}

export const referencesOf = perObject((file: SourceFile): readonly Reference[] => {
  const recorder = new Recorder(file);
  new ReferenceCollector(recorder).visit(file.tree);
  return recorder.references.sort((a, b) => a.start - b.start);
});
