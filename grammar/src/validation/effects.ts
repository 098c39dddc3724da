import type { Block, Expression } from '../ast.ts';
import { STATEMENT_FUNCTIONS } from '../parser/nodes.ts';
import { excerpt, type Problems } from '../problems.ts';
import { focusOf } from './places.ts';

/** By Puppet's reckoning, which does not look inside operators or literals. */
function isInert(node: Expression): boolean {
  switch (node.type) {
    case 'Name':
    case 'TypeName':
    case 'Variable':
    case 'String':
    case 'InterpolatedString':
    case 'Heredoc':
    case 'Number':
    case 'Boolean':
    case 'Undef':
    case 'Default':
    case 'Regex':
    case 'Array':
    case 'Hash':
    case 'Unary':
    case 'Access':
    case 'Selector':
      return true;
    case 'Binary':
      // A match sets `$1`.
      return node.operator !== '=~' && node.operator !== '!~';
    case 'Parenthesized':
      return isInert(node.expression);
    case 'If':
    case 'Unless':
      return (
        [node, ...(node.type === 'If' ? node.elsifs : [])].every(
          ({ test, body }) => isInertBlock(body) && isInert(test),
        ) &&
        (!node.otherwise || isInertBlock(node.otherwise.body))
      );
    case 'Case':
      return (
        isInert(node.subject) && node.options.every(({ labels, body }) => isInertBlock(body) && labels.every(isInert))
      );
    default:
      return false;
  }
}

function isInertBlock({ statements }: Block): boolean {
  return statements.every(isInert);
}

/** Rejects the first statement whose value is lost. The last one gives the block its value, if `hasValue`. */
export function checkEffects(statements: readonly Expression[], hasValue: boolean, problems: Problems): void {
  const count = statements.length - (hasValue ? 1 : 0);
  for (let index = 0; index < count; index++) {
    const statement = statements[index]!;
    if (!isInert(statement)) continue;
    const [subject, help] = explain(statement, statements[index + 1]);
    return problems.flag(focusOf(statement), 'no_effect', `${subject} has no effect, which Puppet rejects`, { help });
  }
}

function explain(node: Expression, next: Expression | undefined): [subject: string, help: string] {
  switch (node.type) {
    case 'Name': {
      const name = excerpt(node.value);
      const subject = `the word '${name}'`;
      if (STATEMENT_FUNCTIONS.has(name)) return [subject, `give it an argument, or write '${name}()'`];
      return [subject, next ? `to call a function, use parentheses: ${name}(…)` : 'remove it, or finish the statement'];
    }
    case 'If':
    case 'Unless':
    case 'Case':
      return [`this '${node.type.toLowerCase()}'`, 'no branch declares, assigns or calls anything: remove it'];
    case 'Selector':
      return ['this selector', "assign its value to a variable, or use 'case'"];
    case 'Binary':
      return [`this '${node.operator}'`, node.operator === '==' ? "to assign, write '='" : 'assign or use its value'];
    default:
      return ['this value', 'assign it, use it or remove it'];
  }
}
