import type { Assignment, Binary, Expression, Parenthesized, Relationship, Unary } from '@pplint/grammar';
import * as layout from '@pplint/grammar/layout';
import type { Column } from './columns.ts';
import { type Doc, group, ifBreak } from './docs.ts';
import type { Printer } from './printer.ts';

/** Operators that form one chain, before each of which a long line may break. */
const FAMILIES: Readonly<Record<string, string>> = {
  and: 'and',
  or: 'or',
  '+': '+',
  '-': '+',
  '<<': '<<',
  '*': '*',
  '/': '*',
  '%': '*',
};

/** Prints an operator tree, whose later lines are indented by `levels`. */
export function printOperand(printer: Printer, node: Expression, levels: number): Doc {
  if (node.type === 'Binary') return printBinary(printer, node, levels);
  if (node.type === 'Unary') return printUnary(printer, node, levels);
  if (node.type === 'Parenthesized') return printParenthesized(printer, node, levels);
  return printer.print(node);
}

function printUnary(printer: Printer, { operator, operand }: Unary, levels: number): Doc {
  const sign = printer.token();
  // Both `! defined(…)` and `!defined(…)` are common. `!` and `=` or `~` cannot meet, but `-` and `-` would read badly.
  const isApart = operand.type === 'Unary' ? operand.operator === '-' : operand.type !== 'Array';
  const keepsSpace = operator !== '*' && isApart && printer.text[operand.start - 1] === ' ';
  const spaced = keepsSpace && (operator === '!' || operand.type === 'Unary');
  return [sign, spaced ? printer.space() : printer.tight(), printOperand(printer, operand, levels)];
}

function printParenthesized(printer: Printer, { expression, end }: Parenthesized, levels: number): Doc {
  const opener = printer.token();
  if (!printer.isAtLineBreak && !layout.hasLineBreak(printer.text, expression.end, end)) {
    return [opener, printer.tight(), printOperand(printer, expression, levels), printer.tight(), printer.token()];
  }
  const inside = printer.indented(() => [printer.gap('', 'kept', 'opening'), printOperand(printer, expression, 0)]);
  return [opener, inside, printer.gap('', 'always', 'closing'), printer.token()];
}

interface Chain<Link> {
  readonly first: Expression;
  readonly links: readonly Link[];
}

/** The leftmost operand of a chain, and the links that follow it. */
function chainOf<Link extends Binary | Relationship>(node: Link, isLink: (left: Expression) => boolean): Chain<Link> {
  const links = [node];
  while (isLink(links.at(-1)!.left)) links.push(links.at(-1)!.left as Link);
  return { first: links.at(-1)!.left, links: links.toReversed() };
}

function isBroken({ text }: Printer, link: Binary | Relationship): boolean {
  return layout.hasLineBreak(text, link.left.end, link.right.start);
}

function printBinary(printer: Printer, node: Binary, levels: number): Doc {
  const family = FAMILIES[node.operator];
  const { first, links } = chainOf(
    node,
    (left) => left.type === 'Binary' && family !== undefined && FAMILIES[left.operator] === family,
  );

  if (!printer.spansLines(node)) {
    const endsInCollection = ['Hash', 'Array', 'Selector'].includes(node.right.type);
    if (family === undefined || (links.length === 1 && endsInCollection)) {
      return [
        printer.printWhole(first),
        printer.space(),
        printer.token(),
        printer.space(),
        printOperand(printer, node.right, levels),
      ];
    }
    const printLink = ({ right }: Binary): Doc => [
      printer.gap(' ', 'soft'),
      printer.token(),
      printer.space(),
      printOperand(printer, right, 0),
    ];
    return group([printOperand(printer, first, levels), printer.indented(() => links.map(printLink), levels)]);
  }

  const firstBroken = links.findIndex((link) => isBroken(printer, link));
  const printLink = (link: Binary, inner: number): Doc => {
    const fills =
      firstBroken !== -1 && family !== undefined && !isBroken(printer, link) && !printer.spansLines(link.right);
    const before = printer.gap(' ', fills ? 'soft' : 'kept');
    const parts = [before, printer.token(), printer.gap(' ', 'kept'), printOperand(printer, link.right, inner)];
    return fills ? group(parts) : parts;
  };
  const split = firstBroken === -1 ? links.length : firstBroken;
  return [
    printOperand(printer, first, levels),
    links.slice(0, split).map((link) => printLink(link, levels)),
    printer.indented(() => links.slice(split).map((link) => printLink(link, 0)), levels),
  ];
}

/** A chaining arrow goes on the line of its right operand, which is not indented. */
export function printRelationship(printer: Printer, node: Relationship, column?: Column): Doc {
  const { first, links } = chainOf(node, (left) => left.type === 'Relationship');
  const isOneLine = !printer.spansLines(node);
  const printLink = (link: Relationship): Doc => {
    if (isOneLine) return [printer.gap(' ', 'soft'), printer.token(), printer.space(), printer.print(link.right)];
    if (printer.hasTrivia(link.right.start)) {
      return [
        printer.gap(' ', 'kept', 'between'),
        printer.token(),
        printer.gap(' ', 'kept'),
        printer.print(link.right),
      ];
    }
    const arrow = printer.lift();
    return [printer.gap(' ', 'kept', 'between'), arrow, ' ', printer.print(link.right)];
  };
  const head = printer.print(first);
  const padding = isOneLine && column ? ifBreak('', column.paddingAfter(head, node.start)) : '';
  const parts = [head, padding, links.map(printLink)];
  return isOneLine ? group(parts) : parts;
}

/** `= value`, where the value may start on the next line. */
export function printValue(printer: Printer, value: Expression): Doc {
  const sign = printer.token();
  if (!printer.isAtLineBreak || printer.isAt('{')) return [sign, printer.space(), printer.print(value)];
  return [sign, printer.indented(() => [printer.gap(' ', 'kept'), printOperand(printer, value, 0)])];
}

export function printAssignment(printer: Printer, node: Assignment, column?: Column): Doc {
  const left = printer.printWhole(node.left);
  return [left, column ? column.gapAfter(left, node.start) : printer.space(), printValue(printer, node.right)];
}
