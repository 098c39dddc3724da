import type { Expression } from '@pplint/grammar';
import { literalText } from '../syntax.ts';
import { types } from './build.ts';
import type { PuppetType } from './model.ts';

function numberType(value: number, isFloat: boolean): PuppetType {
  return isFloat ? types.float(value) : types.integer(value);
}

/** The exact type of a literal. `other` is asked about any other expression, inside an array or hash too. */
export function literalType(node: Expression, other: (node: Expression) => PuppetType): PuppetType {
  switch (node.type) {
    case 'String':
    case 'Name':
      return types.string(node.value);
    case 'Heredoc': {
      const text = literalText(node);
      return text === undefined ? other(node) : types.string(text);
    }
    case 'Number':
      return numberType(node.value, node.form === 'float');
    case 'Unary':
      if (node.operator !== '-' || node.operand.type !== 'Number') return other(node);
      return numberType(0 - node.operand.value, node.operand.form === 'float');
    case 'Boolean':
      return types.boolean(node.value);
    case 'Undef':
      return types.undef;
    case 'Default':
      return types.default;
    case 'Regex':
      return types.regexp(node.pattern);
    case 'Parenthesized':
      return literalType(node.expression, other);
    case 'Array':
      if (node.elements.some(isSplat)) return types.arrayOf();
      return types.array(node.elements.map((element) => literalType(element, other)));
    case 'Hash':
      return types.hash(node.entries.map(({ key, value }) => [literalType(key, other), literalType(value, other)]));
    default:
      return other(node);
  }
}

const isSplat = (node: Expression): boolean => node.type === 'Unary' && node.operator === '*';
