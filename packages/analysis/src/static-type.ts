import type {
  Access,
  Binary,
  Call,
  Expression,
  Heredoc,
  InterpolatedString,
  MethodCall,
  Variable,
} from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import type { SourceFile } from '@pplint/project';
import type { Binding } from './model.ts';
import type { Signatures } from './signatures.ts';
import { argumentsOf, calledName } from './syntax.ts';
import { types, UNKNOWN } from './types/build.ts';
import { isCoreType, textOf } from './types/core.ts';
import { literalType } from './types/literal.ts';
import type { PuppetType } from './types/model.ts';
import type { TypeResolver } from './types/resolver.ts';
import { variablesOf } from './variables/scopes.ts';

/** Expressions that one question may look at: a few variables built from each other can stand for a huge value. */
const STATIC_TYPE_STEPS = 2000;
const STATIC_TYPE_DEPTH = 24;
const MAX_KNOWN_TEXT = 10_000;

const ARITHMETIC = new Set(['+', '-', '*', '/', '%', '<<', '>>']);
const TEXT_FUNCTIONS = new Set(['template', 'inline_template', 'file', 'sprintf', 'join']);

/** What is known of values from their file alone. One instance answers one question. */
export class StaticTypes {
  readonly #file: SourceFile;
  readonly #types: TypeResolver;
  readonly #signatures: Signatures;
  readonly #withDefaults: boolean;
  #steps = STATIC_TYPE_STEPS;
  #depth = 0;

  constructor(file: SourceFile, resolver: TypeResolver, signatures: Signatures, withDefaults = false) {
    this.#withDefaults = withDefaults;
    this.#file = file;
    this.#types = resolver;
    this.#signatures = signatures;
  }

  readonly of = (node: Expression): PuppetType => literalType(node, this.#computed);

  readonly #computed = (node: Expression): PuppetType => {
    if (--this.#steps < 0 || this.#depth === STATIC_TYPE_DEPTH) return UNKNOWN;
    this.#depth++;
    const type = this.#ofKind(node);
    this.#depth--;
    return type;
  };

  #ofKind(node: Expression): PuppetType {
    switch (node.type) {
      case 'InterpolatedString':
      case 'Heredoc':
        return this.#text(node);
      case 'Variable':
        return this.#variable(node);
      case 'TypeName':
        return types.type(this.#types.resolve(node));
      case 'Access':
        return this.#access(node);
      case 'Unary':
        return node.operator === '!' ? types.boolean() : UNKNOWN;
      case 'Binary':
        return this.#binary(node);
      case 'Selector': {
        const values = node.entries.map((entry) => entry.value).filter((value) => calledName(value) !== 'fail');
        return values.length === 0 ? UNKNOWN : types.union(values.map(this.of));
      }
      case 'Call':
      case 'MethodCall':
        return this.#call(node);
      default:
        return UNKNOWN;
    }
  }

  #text({ parts }: InterpolatedString | Heredoc): PuppetType {
    const texts = parts.map((part) => (part.type === 'Text' ? part.value : textOf(this.of(part.expression))));
    if (texts.some((text) => text !== undefined && text.length > MAX_KNOWN_TEXT)) return types.string();
    const first = texts.indexOf(undefined);
    if (first === -1) return types.string(texts.join(''));
    return types.partialString(texts.slice(0, first).join(''), texts.slice(texts.lastIndexOf(undefined) + 1).join(''));
  }

  #variable(node: Variable): PuppetType {
    // A broken assignment may have lost part of its value.
    const read = this.#file.recovered ? undefined : variablesOf(this.#file).reads.get(node);
    return read?.certain ? types.union(read.bindings.map((binding) => this.#bound(binding))) : UNKNOWN;
  }

  #bound({ site, value }: Binding): PuppetType {
    if (value) return this.of(value);
    if (this.#withDefaults && site.type === 'Parameter' && site.defaultValue) return this.of(site.defaultValue);
    if (site.type !== 'Parameter' || !site.dataType) return UNKNOWN;
    return site.rest ? types.arrayOf() : this.#types.resolve(site.dataType);
  }

  #access(node: Access): PuppetType {
    const { target, keys } = node;
    const key = keys.length === 1 ? this.of(keys[0]!) : UNKNOWN;
    if (target.type === 'TypeName') {
      const name = normalName(target.value);
      if (isCoreType(name) && name !== 'class' && name !== 'resource') return types.type(this.#types.resolve(node));
      // Any other key could be an array, which gives an array of references.
      const isResource =
        key.kind === 'string' && name !== 'resource' && this.#types.resolve(target).kind === 'resource';
      return isResource ? types.reference(name, key.value) : UNKNOWN;
    }
    const name = textOf(key);
    const container = name === undefined ? UNKNOWN : this.of(target);
    const member = container.kind === 'struct' ? container.members.find((it) => it.key === name) : undefined;
    return member && !member.optional ? member.type : UNKNOWN;
  }

  #binary({ operator }: Binary): PuppetType {
    return ARITHMETIC.has(operator) ? UNKNOWN : types.boolean();
  }

  #call(node: Call | MethodCall): PuppetType {
    const name = calledName(node);
    if (name === undefined) {
      const isSensitive = node.type === 'Call' && node.callee.type === 'TypeName' && node.callee.value === 'Sensitive';
      return isSensitive ? types.sensitive(UNKNOWN) : UNKNOWN;
    }
    if (TEXT_FUNCTIONS.has(name)) return types.string();
    if (name === 'lookup') {
      const expected = argumentsOf(node)[1];
      const type = expected && !node.lambda ? this.of(expected) : UNKNOWN;
      return type.kind === 'type' ? type.type : UNKNOWN;
    }
    const found = this.#signatures.ofFunction(name);
    if (found.status !== 'found' || found.value.open || found.value.overloads.length === 0) return UNKNOWN;
    return types.union(found.value.overloads.map((overload) => overload.returns));
  }
}
