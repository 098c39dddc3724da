import type { Attribute, Definition, Expression, Node, Range } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import type { SourceFile } from '@pplint/project';
import { fullNameOf } from '../definitions.ts';
import type { Entity, Reference, Use } from '../model.ts';
import { literalText, unwrapped } from '../syntax.ts';
import { variablesOf } from '../variables/scopes.ts';

/** With a server named, the file may be on another one. */
export const MODULE_URL = /^puppet:(?:\/\/)?\/modules\//;

const CODE_KINDS = new Set<Entity['kind']>(['class', 'resourceType', 'function', 'dataType', 'plan', 'task']);

/** What is known of a string before run time. */
interface Known {
  readonly text: string;
  readonly isWhole: boolean;
}

/** Makes the references of one file. */
export class Recorder {
  readonly references: Reference[] = [];
  within: Definition | undefined;
  readonly #file: SourceFile;

  constructor(file: SourceFile) {
    this.#file = file;
  }

  /** Gives the entity, unless its name is computed. */
  name(kind: Entity['kind'], written: Expression, use: Use, site: Node, owner?: Entity): Entity | undefined {
    const node = unwrapped(written);
    if (node.type === 'Missing' || node.type === 'Invalid' || node.type === 'Undef') return undefined;
    const { text, isWhole } = this.#known(node);
    const isCode = CODE_KINDS.has(kind);
    // Only the root of a dotted key is in the data.
    const name = isCode ? normalName(text) : kind === 'hieraKey' ? /^[^.]*/.exec(text)![0] : text;
    const isPath = kind === 'template' || kind === 'file' || kind === 'boltFile';
    const computed = isPath ? !isWhole : node.type === 'InterpolatedString' || !isWhole;
    if (computed && (kind === 'parameter' || (kind === 'resource' && name === ''))) return undefined;
    const range = computed ? node : this.#rangeOf(node, text, isCode ? text.length - name.length : 0, name.length);
    this.#add({ kind, name, owner }, range, use, computed, node, site);
    return computed ? undefined : { kind, name };
  }

  attribute(site: Attribute, use: Use, owner: Entity): void {
    const { name: node } = site;
    this.#add({ kind: 'parameter', name: node.value, owner }, node, use, false, node, site);
  }

  /** The keys of a literal hash, as parameters. */
  keys(hash: Expression | undefined, use: Use, owner: Entity | undefined): void {
    const node = hash && unwrapped(hash);
    if (node?.type !== 'Hash' || !owner) return;
    for (const entry of node.entries) this.name('parameter', entry.key, use, entry, owner);
  }

  /** A `puppet:///modules/` address, if the string is one. */
  source(node: Expression, use: Use, site: Node): void {
    const first = node.type === 'InterpolatedString' ? node.parts[0] : undefined;
    if (first?.type === 'Text' && first.value[0] !== 'p') return;
    const { text, isWhole } = this.#known(node);
    const scheme = MODULE_URL.exec(text)?.[0];
    if (scheme === undefined) return;
    const name = text.slice(scheme.length);
    const range = isWhole ? this.#rangeOf(node, text, scheme.length, name.length) : node;
    this.#add({ kind: 'file', name }, range, use, !isWhole, node, site);
  }

  /** `written` is a qualified name that stands in the node. */
  variable(node: Expression, written: string, use: Use, site: Node): void {
    const split = written.lastIndexOf('::');
    const name = written.slice(split + 2);
    const className = normalName(written.slice(0, split));
    const owner: Entity | undefined = className === '' ? undefined : { kind: 'class', name: className };
    const classRange = this.#rangeOf(node, written, split - className.length, className.length);
    if (owner && className !== 'settings') this.#add(owner, classRange, use, false, node, site);
    const range = this.#rangeOf(node, written, split + 2, name.length);
    this.#add({ kind: 'variable', name, owner }, range, use, false, node, site);
  }

  #add(
    { kind, name, owner }: Entity,
    { start, end }: Range,
    use: Use,
    computed: boolean,
    node: Node,
    site: Node,
  ): void {
    this.references.push({ kind, name, owner, start, end, use, computed, node, site, within: this.within });
  }

  /** Of a part of the node's text; the whole node if escapes or interpolation hide it. */
  #rangeOf(node: Node, text: string, offset: number, length: number): Range {
    const isBare = node.end - node.start === text.length;
    const at = isBare ? 0 : this.#file.text.slice(node.start, node.end).indexOf(text);
    return at === -1 ? node : { start: node.start + at + offset, end: node.start + at + offset + length };
  }

  #known(node: Expression): Known {
    const literal = node.type === 'TypeName' ? node.value : literalText(node);
    if (literal !== undefined) return { text: literal, isWhole: true };
    if (node.type !== 'InterpolatedString') return { text: '', isWhole: false };
    let text = '';
    for (const part of node.parts) {
      const piece = part.type === 'Text' ? part.value : this.#constant(part.expression);
      if (piece === undefined) return { text, isWhole: false };
      text += piece;
    }
    return { text, isWhole: true };
  }

  /** `$module_name`, and a class's own `$name`. */
  #constant(node: Expression): string | undefined {
    const { within } = this;
    if (node.type !== 'Variable' || (within?.type !== 'ClassDefinition' && within?.type !== 'DefineDefinition')) {
      return undefined;
    }
    if (node.name !== 'name' && node.name !== 'title' && node.name !== 'module_name') return undefined;
    // A lambda may give one of these names to a variable of its own.
    if (variablesOf(this.#file).reads.get(node)?.bindings.length) return undefined;
    const name = fullNameOf(this.#file, within);
    if (node.name === 'module_name') return name?.split('::', 1)[0];
    return within.type === 'ClassDefinition' ? name : undefined;
  }
}
