import { groupBy } from '@pplint/base/collections';
import {
  type Block,
  type Call,
  type Expression,
  forEachChild,
  type MethodCall,
  type Node,
  type Resource,
} from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import type { SourceFile } from '@pplint/project';
import type { Entity } from '../model.ts';
import { argumentsOf, calledName, literalText } from '../syntax.ts';
import { wantsSensitive } from '../types/match.ts';
import { secretsInText } from './in-text.ts';
import type { Secret, WrittenSecret } from './model.ts';
import { hidesValue } from './names.ts';
import { isSensitiveInTask, isSensitiveKey, takesSensitive } from './sensitive.ts';

type Condition = Secret['onlyIf'];

/** Their texts say where a value is to be found. */
const FETCHES =
  /^(?:lookup|hiera\w*|template|epp|file|binary_file|dig|get|getvar|fact|fail|generate|\w*secret|\w*vault.*)$/;
const LOOKS_UP = /^(?:lookup|hiera)$/;

const isType = (node: Expression, name: string): boolean =>
  node.type === 'Access' ? isType(node.target, name) : node.type === 'TypeName' && node.value === name;

const constructs = (call: Call | MethodCall, type: string): boolean =>
  isType(call.type === 'Call' ? call.callee : call.receiver, type);

/** What `lookup()` or `hiera()` gives for a key that is not set. */
function defaultsOf(call: Call | MethodCall): Expression[] {
  const given = argumentsOf(call);
  const options = given.flatMap((each) => (each.type === 'Hash' ? each.entries : []));
  return [
    given[calledName(call) === 'lookup' ? 3 : 1],
    options.find(({ key }) => literalText(key) === 'default_value')?.value,
    call.lambda?.body.statements.at(-1),
  ].filter((each) => each !== undefined);
}

const resultsOf = (blocks: readonly ({ readonly body: Block } | undefined)[]): Expression[] =>
  blocks.flatMap((each) => each?.body.statements.at(-1) ?? []);

/** The expressions that the node's value is made of. */
function partsOf(node: Node): readonly Node[] {
  switch (node.type) {
    case 'InterpolatedString':
    case 'Heredoc':
      return node.parts.filter((part) => part.type === 'Text');
    case 'Array':
      return node.elements;
    case 'Hash':
      return node.entries.flatMap(({ key, value }) => (hidesValue(literalText(key) ?? '', true) ? value : []));
    case 'Parenthesized':
      return [node.expression];
    case 'Binary':
      return node.operator === '+' || node.operator === '<<' ? [node.left, node.right] : [];
    case 'Selector':
      return node.entries.map(({ value }) => value);
    case 'If':
      return resultsOf([node, ...node.elsifs, node.otherwise]);
    case 'Unless':
      return resultsOf([node, node.otherwise]);
    case 'Case':
      return resultsOf(node.options);
    case 'Call':
    case 'MethodCall': {
      const name = calledName(node) ?? '';
      if (LOOKS_UP.test(name)) return defaultsOf(node);
      if (FETCHES.test(name) || constructs(node, 'Deferred')) return [];
      // Further arguments are as a rule a separator, a pattern or the name of an algorithm.
      const isChoice = name === '' || name === 'new' || name.startsWith('pick');
      return argumentsOf(node)
        .slice(0, isChoice ? undefined : 1)
        .filter(({ type }) => isChoice || type !== 'Number');
    }
    default:
      return [];
  }
}

function ownerOf({ resourceType }: Resource, title: Expression): Entity | undefined {
  const type = resourceType.type === 'Name' ? normalName(resourceType.value) : undefined;
  const name = type === 'class' ? literalText(title) : type;
  return name === undefined ? undefined : { kind: type === 'class' ? 'class' : 'resourceType', name: normalName(name) };
}

class Finder {
  readonly #found: WrittenSecret[] = [];
  readonly #assignments: { readonly name: string; readonly value: Expression }[] = [];
  /** Variables that are given whole to a secret, which makes a secret of what they are assigned. */
  readonly #variables: { readonly name: string; readonly onlyIf: Condition }[] = [];
  readonly #hidden = new Set<Node>();
  readonly #file: SourceFile;

  constructor(file: SourceFile) {
    this.#file = file;
  }

  find(): WrittenSecret[] {
    this.#visit(this.#file.tree);
    this.#file.comments.forEach((comment) => this.#scan(comment));
    const assigned = groupBy(this.#assignments, ({ name }) => name);
    const followed = new Set<string>();
    for (const { name, onlyIf } of this.#variables) {
      if (onlyIf || followed.has(name)) continue;
      followed.add(name);
      for (const { value } of assigned.get(name) ?? []) this.#hide(value);
    }
    const pending = this.#variables.filter(({ name }) => assigned.has(name) && !followed.has(name));
    for (const [name, uses] of groupBy(pending, (variable) => variable.name)) {
      for (const { value } of assigned.get(name)!)
        this.#hide(value, (analysis) => uses.some(({ onlyIf }) => onlyIf!(analysis)));
    }
    return this.#found;
  }

  readonly #visit = (node: Node): void => {
    switch (node.type) {
      case 'String':
      case 'Text':
      case 'EppText':
        return this.#scan(node);
      case 'Variable':
      case 'Name':
      case 'TypeName':
        return;
      case 'Assignment':
        if (node.left.type === 'Variable') this.#assign(node.left.name, node.right);
        break;
      case 'Parameter': {
        const { variable, dataType, defaultValue } = node;
        if (defaultValue) this.#assign(variable.name, defaultValue);
        const { path } = this.#file;
        if (defaultValue && path.endsWith('.json'))
          this.#hide(defaultValue, (analysis) => isSensitiveInTask(analysis, path, variable.name));
        else if (defaultValue && dataType)
          this.#hide(defaultValue, (analysis) => wantsSensitive(analysis.resolveType(dataType)));
        break;
      }
      case 'Attribute':
        if (hidesValue(node.name.value)) this.#hide(node.value);
        break;
      case 'Hash':
        for (const { key, value } of node.entries) if (hidesValue(literalText(key) ?? '')) this.#hide(value);
        break;
      case 'Binary':
        if (
          node.left.type === 'Variable' &&
          /^[=!]=$/.test(node.operator) &&
          node.left.name !== 'key' &&
          hidesValue(node.left.name)
        )
          this.#hide(node.right);
        break;
      case 'Resource':
        this.#declare(node);
        break;
      case 'Call':
      case 'MethodCall':
        this.#call(node);
        break;
      default:
    }
    forEachChild(node, this.#visit);
  };

  #assign(name: string, value: Expression): void {
    if (hidesValue(name)) this.#hide(value);
    else if (value.type !== 'Undef' && value.type !== 'Boolean') this.#assignments.push({ name, value });
  }

  #declare(node: Resource): void {
    for (const { title, attributes } of node.bodies) {
      const owner = ownerOf(node, title);
      if (!owner) continue;
      for (const { name, value } of attributes)
        this.#hide(value, (analysis) => takesSensitive(analysis, owner, name.value));
    }
  }

  #run(node: Call | MethodCall, kind: 'task' | 'plan'): void {
    const [first, ...rest] = argumentsOf(node);
    const name = first && literalText(first);
    const hash = node.lambda?.body.statements.at(-1) ?? rest.at(-1);
    if (name === undefined || hash?.type !== 'Hash') return;
    for (const { key, value } of hash.entries)
      this.#hide(value, (analysis) => takesSensitive(analysis, { kind, name }, literalText(key) ?? ''));
  }

  #call(node: Call | MethodCall): void {
    const called = calledName(node);
    if (called === 'run_task' || called === 'run_task_with') this.#run(node, 'task');
    if (called === 'run_plan') this.#run(node, 'plan');
    if (constructs(node, 'Sensitive')) for (const value of node.arguments) this.#hide(value);
    const [first] = LOOKS_UP.test(called ?? '') ? argumentsOf(node) : [];
    const key = first && literalText(first);
    if (key === undefined) return;
    for (const value of defaultsOf(node))
      this.#hide(value, hidesValue(key) ? undefined : (analysis) => isSensitiveKey(analysis, key));
  }

  #hide(node: Node, onlyIf?: Condition): void {
    if (this.#hidden.has(node)) return;
    if (!onlyIf) this.#hidden.add(node);
    if (node.type === 'Variable') return void this.#variables.push({ name: node.name, onlyIf });
    if (node.type !== 'String' && node.type !== 'Text' && node.type !== 'Name' && node.type !== 'Number') {
      for (const part of partsOf(node)) this.#hide(part, onlyIf);
      return;
    }
    const text = String(node.value);
    const inset = node.type === 'String' && node.quote !== 'none' ? 1 : 0;
    this.#found.push({ start: node.start + inset, end: node.end - inset, text, onlyIf });
  }

  #scan({ start, end }: { readonly start: number; readonly end: number }): void {
    const secrets = secretsInText(this.#file.text.slice(start, end), start);
    for (let index = 0; index < secrets.length; index++) this.#found.push(secrets[index]!);
  }
}

export const secretsInCode = (file: SourceFile): WrittenSecret[] => new Finder(file).find();
