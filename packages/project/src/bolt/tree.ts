// The nodes that the trees of YAML plans and of task metadata have in common.
import type { Entry, Expression, Lambda, Name, ParameterList, Program, Range, Variable } from '@pplint/grammar';
import type { TextFile } from '../model.ts';
import type { DataDocument, DataNode, DataScalar } from '../yaml/model.ts';
import { fieldOf } from '../yaml/nodes.ts';
import { type EmbeddedCode, invalidAt, rangeOf } from './embedded.ts';
import type { BoltSource } from './model.ts';

export const before = ({ start }: Range): Range => ({ start, end: start });

export const nameAt = (range: Range, value: string): Name => ({ type: 'Name', ...rangeOf(range), value });

export function callAt(range: Range, callee: Name, values: readonly Expression[], lambda?: Lambda): Expression {
  return { type: 'Call', ...rangeOf(range), callee, arguments: values, parentheses: rangeOf(range), lambda };
}

export const stringAt = (range: Range, value: string): Expression => ({
  type: 'String',
  ...rangeOf(range),
  value,
  quote: 'none',
});

export const entryOf = (key: Expression, value: Expression): Entry => ({
  type: 'Entry',
  start: key.start,
  end: value.end,
  key,
  arrow: { start: key.end, end: key.end },
  value,
});

export const hashAt = (range: Range, entries: readonly Entry[]): Expression => ({
  type: 'Hash',
  ...rangeOf(range),
  entries,
  braces: undefined,
});

/** Without the quotes that the name may have. */
export function variableAt({ start, end }: Range, name: string): Variable {
  const quotes = end - start === name.length + 2 ? 1 : 0;
  return { type: 'Variable', name, start: start + quotes, end: end - quotes };
}

/** Bolt takes a null for a key that is not there. */
export function givenField(node: DataNode | undefined, name: string): DataNode | undefined {
  const value = fieldOf(node, name);
  return value?.kind === 'scalar' && value.value === null ? undefined : value;
}

function scalarOf(node: DataScalar): Expression {
  const { value, isFloat } = node;
  const range = rangeOf(node);
  if (value === null) return { type: 'Undef', ...range };
  if (typeof value === 'string') return stringAt(range, value);
  if (typeof value === 'boolean') return { type: 'Boolean', ...range, value };
  const size = Math.abs(value);
  const operand: Expression = {
    type: 'Number',
    ...range,
    value: size,
    raw: `${size}`,
    form: isFloat ? 'float' : 'decimal',
  };
  return value < 0 ? { type: 'Unary', ...range, operator: '-', operand } : operand;
}

/** `ofString` gives the meaning of a string that is more than its text. Keys never are. */
export function expressionOf(node: DataNode, ofString?: (node: DataNode) => Expression | undefined): Expression {
  switch (node.kind) {
    case 'unknown':
      return invalidAt(node);
    case 'scalar':
      return (typeof node.value === 'string' && ofString?.(node)) || scalarOf(node);
    case 'list':
      return { type: 'Array', ...rangeOf(node), elements: node.items.map((item) => expressionOf(item, ofString)) };
    case 'map':
      return hashAt(
        node,
        Array.from(node.entries.values(), ({ key, value }) =>
          entryOf(expressionOf(key), expressionOf(value, ofString)),
        ),
      );
  }
}

/** Tasks and YAML plans declare theirs alike. Neither evaluates a default. */
export function parametersOf(node: DataNode | undefined, code: EmbeddedCode): ParameterList | undefined {
  if (node?.kind !== 'map') return undefined;
  const items = Array.from(node.entries.values(), ({ name, key, value }) => {
    const [type, fallback] = [givenField(value, 'type'), givenField(value, 'default')];
    return {
      type: 'Parameter' as const,
      start: key.start,
      end: Math.max(key.end, value.end),
      dataType: type && code.dataType(type),
      rest: false,
      variable: variableAt(key, name),
      defaultValue: fallback && expressionOf(fallback),
    };
  });
  return { type: 'ParameterList', ...rangeOf(node), items };
}

/** Without `content`, the file is too broken to tell what it means. */
export function boltSource(
  file: TextFile,
  data: DataDocument,
  { errors }: EmbeddedCode,
  content: Pick<Program, 'parameters' | 'statements'> | undefined,
): BoltSource {
  return {
    ...file,
    data,
    dialect: 'plan',
    tree: { type: 'Program', start: 0, end: file.text.length, parameters: undefined, statements: [], ...content },
    tokens: [],
    comments: [],
    errors: errors.toSorted((a, b) => a.start - b.start),
    puppet8Errors: [],
    recovered: !content,
  };
}
