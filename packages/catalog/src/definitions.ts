import { type Analysis, type PuppetType, type Signature, types } from '@pplint/analysis';
import {
  type ClassDefinition,
  type DefineDefinition,
  forEachChild,
  type Node,
  type Parameter,
  type ParameterList,
  type Variable,
} from '@pplint/grammar';
import type { Resolution, ResourceType, SourceFile } from '@pplint/project';
import { type KeyInfo, keyInfoOf } from './hiera-keys.ts';
import { flatType } from './values/types.ts';
import type { Primitive } from './values/value.ts';

export interface ParameterInfo {
  readonly name: string;
  readonly node: Parameter;
  /** As declared; undefined if it takes anything. */
  readonly type: PuppetType | undefined;
  /** What is known of its value when nothing else is. */
  readonly valueType: PuppetType;
  readonly hieraKey: string;
  /** A few of the plain values that have been found to fit. The aliases that such a match reads are all in `valueType`. */
  readonly fitting: Primitive[];
  /** Where its default is certain to read this parameter or a later one. */
  readonly readsAhead: Variable | undefined;
}

/** A class or defined type. */
export interface Body<Node = ClassDefinition | DefineDefinition> {
  readonly name: string;
  readonly node: Node;
  readonly file: SourceFile;
  readonly signature: Signature;
  readonly moduleName: string;
  readonly parameters: readonly ParameterInfo[];
}

/** What a resource declaration can name. */
export interface TypeInfo {
  readonly name: string;
  readonly status: Resolution<unknown>['status'];
  readonly signature?: Signature | undefined;
  readonly define?: Body<DefineDefinition> | undefined;
  readonly native?: ResourceType | undefined;
}

/** The first read of a wanted variable that always runs: those in a branch or a lambda are passed over. */
function firstRead(node: Node, isWanted: (name: string) => boolean): Variable | undefined {
  if (node.type === 'Variable') return isWanted(node.name) ? node : undefined;
  if (node.type === 'Selector') return firstRead(node.subject, isWanted);
  if (/^(?:If|Unless|Case|Lambda|Binary)$/.test(node.type)) return undefined;
  let found: Variable | undefined;
  forEachChild(node, (child) => void (found ??= firstRead(child, isWanted)));
  return found;
}

/** What every evaluation needs to know of classes, types and Hiera's keys, worked out once for all of them. */
export class Definitions {
  readonly findClass: (name: string) => Resolution<Body<ClassDefinition>>;
  readonly findType: (name: string) => TypeInfo;
  readonly keyInfo: (key: string) => KeyInfo;
  /** For a function, lambda or template. */
  readonly parametersOf: (list: ParameterList) => readonly ParameterInfo[];
  readonly #analysis: Analysis;

  constructor(analysis: Analysis) {
    const { inputs } = analysis.project;
    this.#analysis = analysis;
    this.parametersOf = inputs.memo((list: ParameterList) => this.#parameters(list, ''));
    this.keyInfo = inputs.memo((key: string) => keyInfoOf(analysis.project, key));
    this.findClass = inputs.memo((name: string) => {
      const found = analysis.signature({ kind: 'class', name });
      return found.status === 'found' ? { status: 'found', value: this.#body(found.value) } : found;
    });
    this.findType = inputs.memo((name: string): TypeInfo => {
      const found = analysis.signature({ kind: 'resourceType', name });
      if (found.status !== 'found') return { name, status: found.status };
      const signature = found.value;
      if (signature.kind === 'define') return { name, status: 'found', signature, define: this.#body(signature) };
      const native = analysis.project.findResourceType(name);
      return { name, status: 'found', signature, native: native.status === 'found' ? native.value : undefined };
    });
  }

  #body<Node extends ClassDefinition | DefineDefinition>(signature: Signature): Body<Node> {
    const { file, node } = signature.source as { file: SourceFile; node: Node };
    const moduleName = this.#analysis.project.moduleOf(file.path)?.name ?? '';
    const { name } = signature;
    return { name, node, file, signature, moduleName, parameters: this.#parameters(node.parameters, name) };
  }

  #parameters(list: ParameterList | undefined, owner: string): ParameterInfo[] {
    const items = list?.items ?? [];
    const indexes = new Map(items.map(({ variable }, index) => [variable.name, index]));
    return items.map((node, index) => {
      const { name } = node.variable;
      const type = node.dataType && this.#analysis.resolveType(node.dataType);
      return {
        name,
        node,
        type,
        valueType: type ? flatType(type) : types.unknown,
        hieraKey: `${owner}::${name}`,
        fitting: [],
        readsAhead: node.defaultValue && firstRead(node.defaultValue, (read) => (indexes.get(read) ?? -1) >= index),
      };
    });
  }
}
