// A YAML plan as the Puppet plan that it stands for: each step is the call that Bolt makes for it.
import type { Attribute, Block, Entry, Expression, Range } from '@pplint/grammar';
import type { TextFile } from '../model.ts';
import type { DataDocument, DataEntry, DataNode } from '../yaml/model.ts';
import { entriesOf, fieldOf, itemsOf, stringOf } from '../yaml/nodes.ts';
import { EmbeddedCode, invalidAt, rangeOf } from './embedded.ts';
import type { BoltSource } from './model.ts';
import { actionsOf, METAPARAMETER_KEYS, STEPS } from './plan-shape.ts';
import {
  before,
  boltSource,
  callAt,
  entryOf,
  expressionOf,
  givenField,
  hashAt,
  nameAt,
  parametersOf,
  stringAt,
  variableAt,
} from './tree.ts';

const HELP = {
  block: 'Bolt takes a | block for Puppet code: for text, begin it with >',
  dollar: 'Bolt takes a value that starts with $ for Puppet code: to interpolate, put it in double quotes',
  text: "Bolt parses it as a string of Puppet's: to give it as text, put it in single quotes",
};

const blockAt = (range: Range, statements: readonly Expression[]): Block => ({
  type: 'Block',
  ...rangeOf(range),
  statements,
});

/** What a block of code assigns is its own, as in `with() || { … }`. */
function scoped(range: Range, statements: readonly Expression[]): Expression {
  const [first] = statements;
  if (!first) return { type: 'Undef', ...rangeOf(range) };
  if (statements.length === 1 && !/^(?:Assignment|If|Unless|Case)$/.test(first.type)) return first;
  return callAt(range, nameAt(before(range), 'with'), [], {
    type: 'Lambda',
    ...rangeOf(range),
    parameters: { type: 'ParameterList', ...before(range), items: [] },
    returnType: undefined,
    body: blockAt(range, statements),
  });
}

/** How a string is written decides what Bolt makes of it. Undefined if it is only text. */
function meaningOf(code: EmbeddedCode, node: DataNode, isInStep: boolean): Expression | undefined {
  const style = code.styleOf(node);
  const text = stringOf(node)!;
  if (text === '' || style === "'" || style === '>' || style === '!') return undefined;
  if (style === '|') return scoped(node, code.statements(node, HELP.block));
  if (style === '$') return scoped(node, code.statements(node, HELP.dollar));
  if (isInStep && !code.validates(node, HELP.text)) return invalidAt(node);
  return style === '"' && text.includes('$') ? code.interpolated(node, HELP.text) : undefined;
}

class StepReader {
  readonly #value: (node: DataNode) => Expression;

  constructor(code: EmbeddedCode) {
    this.#value = (node) => expressionOf(node, (text) => meaningOf(code, text, true));
  }

  statementsOf(step: DataNode): Expression[] {
    const [action, another] = actionsOf(step);
    const isClear = action && !another;
    const right = isClear ? this.#action(step, action) : expressionOf(step);
    // Bolt evaluates these in every step, also where it has no use for them.
    const idle = ['description', 'targets'].filter((key) => isClear && !STEPS[action.name]!.passes.includes(key));
    const statements = idle.flatMap((key) => givenField(step, key) ?? []).map(this.#value);
    const name = stringOf(fieldOf(step, 'name'));
    if (name === undefined) return [...statements, right];
    const left = variableAt(fieldOf(step, 'name')!, name);
    return [
      ...statements,
      { type: 'Assignment', ...rangeOf(step), left, operator: '=', operatorRange: before(step), right },
    ];
  }

  #action(step: DataNode, { name: action, key, value }: DataEntry): Expression {
    if (action === 'eval') return this.#value(value);
    const { calls, passes, shape } = STEPS[action]!;
    const values = passes.flatMap((name) => {
      const node = givenField(step, name);
      return node ? this.#value(node) : shape.required!.includes(name) ? invalidAt(before(key)) : [];
    });
    const options = this.#options(step, Object.keys(shape.keys!));
    if (action !== 'resources') return callAt(step, nameAt(key, calls!), [...values, ...options]);
    const body = blockAt(value, itemsOf(value).map(this.#resource));
    return { type: 'Apply', ...rangeOf(step), arguments: [...values, ...options], parentheses: before(step), body };
  }

  /** The hash that ends the call, if it has one. */
  #options(step: DataNode, allowed: readonly string[]): Expression[] {
    const entries: Entry[] = [];
    for (const { name, key, value } of entriesOf(step).values()) {
      if (!allowed.includes(name)) continue;
      const isMeta = METAPARAMETER_KEYS.includes(name);
      if (isMeta || name === 'arguments' || name === 'pwsh_params')
        entries.push(entryOf(stringAt(key, isMeta ? `_${name}` : name), this.#value(value)));
      if (name !== 'parameters') continue;
      const parameters = this.#value(value);
      if (value.kind !== 'map' || parameters.type !== 'Hash') return [invalidAt(value)];
      entries.push(...parameters.entries);
    }
    return entries.length > 0 ? [hashAt(step, entries)] : [];
  }

  /** Either `type` and `title`, or the type as a key with the title as its value. */
  readonly #resource = (node: DataNode): Expression => {
    const [short, another] = [...entriesOf(node).values()].filter(({ name }) => name !== 'parameters');
    const isLong = fieldOf(node, 'type') ?? fieldOf(node, 'title');
    const [type, title] = isLong ? [fieldOf(node, 'type'), fieldOf(node, 'title')] : [short?.key, short?.value];
    if (!type || !title || (!isLong && another)) return invalidAt(node);
    const resourceType = this.#value(type);
    const attributes = Array.from(
      entriesOf(fieldOf(node, 'parameters')).values(),
      ({ name, key, value }): Attribute => ({
        type: 'Attribute',
        start: key.start,
        end: value.end,
        name: nameAt(variableAt(key, name), name),
        operator: '=>',
        arrow: before(value),
        value: this.#value(value),
      }),
    );
    const given = givenField(node, 'parameters');
    if (given && given.kind !== 'map') {
      const name = nameAt(before(given), '*');
      attributes.push({
        type: 'Attribute',
        ...rangeOf(given),
        name,
        operator: '=>',
        arrow: before(given),
        value: this.#value(given),
      });
    }
    return {
      type: 'Resource',
      ...rangeOf(node),
      form: 'regular',
      resourceType: resourceType.type === 'String' ? nameAt(type, resourceType.value.toLowerCase()) : resourceType,
      bodies: [{ type: 'ResourceBody', ...rangeOf(node), title: this.#value(title), colon: before(node), attributes }],
      braces: rangeOf(node),
    };
  };
}

export function planSource(file: TextFile, data: DataDocument, name: string): BoltSource {
  const code = new EmbeddedCode(file.text);
  const { root } = data;
  const declared = fieldOf(root, 'parameters');
  if (root?.kind !== 'map' || data.firstAlias || (declared && declared.kind !== 'map'))
    return boltSource(file, data, code, undefined);

  const reader = new StepReader(code);
  const whole = { start: 0, end: file.text.length };
  const steps = itemsOf(fieldOf(root, 'steps')).flatMap((step) => reader.statementsOf(step));
  const result = givenField(root, 'return');
  const plan: Expression = {
    type: 'PlanDefinition',
    ...whole,
    keyword: before(whole),
    name: nameAt(before(whole), name),
    parameters: parametersOf(declared, code),
    body: blockAt(whole, result ? [...steps, expressionOf(result, (text) => meaningOf(code, text, false))] : steps),
  };
  return boltSource(file, data, code, { parameters: undefined, statements: [plan] });
}
