import type { Access, Entry, Expression, Node, Range } from '@pplint/grammar';
import * as layout from '@pplint/grammar/layout';
import type { Breaking } from './cursor.ts';
import { type Doc, group, hardlineWithoutBreakParent, ifBreak, indent, indentIfBreak } from './docs.ts';
import { Arrows, printEmpty, trailingComma } from './pairs.ts';
import type { Printer } from './printer.ts';

type Item = Expression | Entry;

export interface ListStyle {
  /** Puppet refuses a trailing comma in some lists. */
  readonly allowsComma: boolean;
  /** A call's first arguments may stay beside its name while later ones take their own lines. */
  readonly isCall?: boolean;
  /** Never broken for width, as an index is not. */
  readonly isRigid?: boolean;
  readonly isType?: boolean;
}

/** The elements of an array, the keys of an access or the arguments of a call, with their brackets. */
export function printList(printer: Printer, nodes: readonly Expression[], brackets: Range, style: ListStyle): Doc {
  if (nodes.length === 0) return printEmpty(printer, '');
  const items = nodes.flatMap((node): readonly Item[] =>
    node.type === 'Hash' && !node.braces ? node.entries : [node],
  );
  if (!printer.spansLines(brackets)) return printOneLine(printer, items, brackets, style);

  const tall = items.filter((item) => printer.spansLines(item));
  if (isBrokenByAuthor(printer.text, items, brackets)) return printBroken(printer, items, style, 'kept');
  if (tall.length === 1 && canHug(printer, tall[0]!)) return printHugging(printer, items, tall[0]!, style);
  return printBroken(printer, items, style, 'always');
}

function isBrokenByAuthor(text: string, items: readonly Item[], brackets: Range): boolean {
  let from = brackets.start;
  for (const item of items) {
    if (layout.hasLineBreak(text, from, item.start)) return true;
    from = item.end;
  }
  return layout.hasLineBreak(text, from, brackets.end);
}

/** Whether the lines of a node are all inside brackets of its own, so that the list needs no level for it. */
function canHug(printer: Printer, node: Node): boolean {
  switch (node.type) {
    case 'Binary':
      return (
        !layout.hasLineBreak(printer.text, node.left.end, node.right.start) &&
        canHug(printer, node.left) &&
        canHug(printer, node.right)
      );
    case 'MethodCall':
      return !layout.hasLineBreak(printer.text, node.receiver.end, node.name.start) && canHug(printer, node.receiver);
    case 'Parenthesized':
      return canHug(printer, node.expression);
    default:
      return true;
  }
}

function printItem(printer: Printer, item: Item): Doc {
  return item.type === 'Entry' ? new Arrows(printer).print(item, false) : printer.print(item);
}

function printItems(printer: Printer, items: readonly Item[], breaking: Breaking, style?: ListStyle): Doc[] {
  return items.map((item, index) => {
    if (index === 0) return printItem(printer, item);
    const comma = printer.separator();
    const staysCompact = style?.isType && printer.isInTable && printer.isTouching;
    if (staysCompact) printer.mayMoveAgain = true;
    const parts = [printer.gap(staysCompact ? '' : ' ', breaking), printItem(printer, item)];
    return [comma, style?.isType ? group(parts) : parts];
  });
}

function closeFlat(printer: Printer): Doc {
  return [printer.dropComma() ?? '', printer.tight(), printer.token()];
}

function isCollection(item: Item): boolean {
  return (item.type === 'Hash' && item.entries.length > 0) || (item.type === 'Array' && item.elements.length > 1);
}

function printOneLine(printer: Printer, items: readonly Item[], brackets: Range, style: ListStyle): Doc {
  const last = items.at(-1)!;
  const isAlone = items.length === 1;
  // A break that leaves the line too long anyway is only noise.
  if (
    style.isRigid ||
    (style.isType && printer.isInTable) ||
    (isAlone && (isCollection(last) || printer.widestToken(brackets) >= printer.roomBelow))
  ) {
    return [printer.token(), printer.tight(), printItems(printer, items, 'never', style), closeFlat(printer)];
  }
  if (style.isCall && last.type === 'Hash' && last.entries.length > 1 && items.filter(isCollection).length === 1) {
    return printHugging(printer, items, last, style);
  }
  return group([
    printer.token(),
    printer.indented(() => [printer.gap('', 'soft'), printItems(printer, items, 'soft', style)]),
    style.allowsComma ? trailingComma(printer, 'soft') : (printer.dropComma() ?? ''),
    printer.gap('', 'soft'),
    printer.token(),
  ]);
}

/** `f(a, {⏎…⏎})`: one item has the lines. If those before it do not fit, every item gets a line after all. */
function printHugging(printer: Printer, items: readonly Item[], hugged: Item, style: ListStyle): Doc {
  const index = items.indexOf(hugged);
  const opener = printer.token();
  if (index === 0 || !printer.canBreak('soft')) {
    return [opener, printer.tight(), printItems(printer, items, 'never', style), closeFlat(printer)];
  }
  const id = Symbol('head');
  const head = [
    printer.gap('', 'soft'),
    printItems(printer, items.slice(0, index), 'soft'),
    printer.separator(),
    printer.gap(' ', 'soft'),
  ];
  const rest = printItems(printer, items.slice(index), 'never');
  const keptComma = printer.dropComma();
  const comma = style.allowsComma && keptComma === undefined ? ',' : '';
  const lastBreak = printer.canBreak('soft') ? ifBreak([comma, hardlineWithoutBreakParent], '', { groupId: id }) : '';
  return [
    opener,
    group(indent(head), { id }),
    indentIfBreak(rest, { groupId: id }),
    keptComma ?? '',
    lastBreak,
    printer.tight(),
    printer.token(),
  ];
}

/** With `kept`, items that the author put on one line, such as a flag and its value, stay together while they fit. */
function printBroken(printer: Printer, items: readonly Item[], style: ListStyle, between: Breaking): Doc {
  const opener = printer.token();
  const last = items.at(-1)!;
  // A call's last argument may open its brackets on the line of the others.
  const mayFollow = (item: Item): boolean =>
    !printer.spansLines(item) || (style.isCall === true && item === last && canHug(printer, item));
  const startsBeside = style.isCall === true && between === 'kept' && !printer.isAtLineBreak && mayFollow(items[0]!);
  // A comma would look lost after the only argument, or after brackets that opened beside the name.
  const endsBeside = startsBeside && !layout.hasLineBreak(printer.text, items[0]!.start, last.start);
  const arrows = new Arrows(printer);
  const printAt = (item: Item, index: number): Doc => {
    if (index === 0 && startsBeside) return [printer.tight(), printItem(printer, item)];
    const comma = index === 0 ? '' : printer.separator();
    const isBeside =
      index > 0 && between === 'kept' && !printer.isAtLineBreak && !printer.spansLines(items[index - 1]!);
    if (isBeside && !printer.spansLines(item))
      return [comma, group([printer.gap(' ', 'soft'), printItem(printer, item)])];
    if (isBeside && mayFollow(item)) return [comma, printer.space(), printItem(printer, item)];
    const gap = index === 0 ? printer.gap('', 'always', 'opening') : printer.gap(' ', 'always', 'between');
    return [comma, gap, item.type === 'Entry' ? arrows.print(item, true) : printer.print(item)];
  };
  const body = printer.indented(() => items.map(printAt));
  arrows.align('always');
  const takesComma = style.allowsComma && !endsBeside && !style.isType;
  const comma =
    takesComma || (style.allowsComma && printer.isAt(','))
      ? trailingComma(printer, 'always')
      : (printer.dropComma() ?? '');
  return [opener, body, comma, printer.gap('', 'always', 'closing'), printer.token()];
}

export function printAccess(printer: Printer, { target, keys, brackets }: Access, allowsComma = true): Doc {
  const isRigid = keys.length === 1 || target.type !== 'TypeName';
  const style = { allowsComma, isRigid, isType: target.type === 'TypeName' };
  const [first] = keys;
  const isTable =
    style.isType && first?.type === 'Hash' && first.entries.some(({ arrow }) => printer.isPadded(arrow.start));
  return [
    printer.print(target),
    printer.tight(),
    printer.within('isInTable', isTable, () => printList(printer, keys, brackets, style)),
  ];
}
