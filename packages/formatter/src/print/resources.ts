import type { Collector, Resource, ResourceBody } from '@pplint/grammar';
import * as layout from '@pplint/grammar/layout';
import { Column } from './columns.ts';
import type { Breaking } from './cursor.ts';
import { type Doc, group } from './docs.ts';
import { printOperand } from './operators.ts';
import { breakingOf, printBracedPairs, printPairs, trailingComma } from './pairs.ts';
import type { Printer } from './printer.ts';

export function printResource(printer: Printer, node: Resource): Doc {
  const form: Doc[] = [];
  while (printer.next!.start < node.resourceType.start)
    form.push(printer.token(), printer.gap(printer.isAt('@') ? ' ' : '', 'never'));
  const head = [form, printer.printWhole(node.resourceType), printer.space()];
  const opener = printer.token();
  const isStacked = node.bodies.length > 1 || printer.isAtLineBreak;
  return [
    head,
    group([opener, isStacked ? printStackedBodies(printer, node) : printOnlyBody(printer, node), printer.token()]),
  ];
}

function printTitle(printer: Printer, { title }: ResourceBody): Doc {
  return [printer.printWhole(title), printer.tight(), printer.token()];
}

/** What follows the attributes: the author's `;`, which may have its own line, or else a trailing comma. */
function printBodyEnd(printer: Printer, body: ResourceBody, breaking: Breaking): Doc {
  const keptComma = printer.dropComma();
  const hasAttributes = body.attributes.length > 0;
  if (!printer.isAt(';')) return keptComma ?? (hasAttributes ? trailingComma(printer, breaking) : '');
  if (!hasAttributes) return [printer.isTouching ? '' : printer.space(), printer.token()];
  if (!printer.isAtLineBreak) return [keptComma ?? '', printer.separator()];
  return [keptComma ?? ',', printer.gap('', 'always'), printer.token()];
}

/** `file { 'title':`, with the attributes beside it or below. */
function printOnlyBody(printer: Printer, { bodies, braces }: Resource): Doc {
  const body = bodies[0]!;
  if (body.attributes.length === 0) {
    const closerBreaks = layout.hasLineBreak(printer.text, body.end, braces.end);
    const title = printer.indented(() => [printer.space(), printTitle(printer, body)], closerBreaks ? 1 : 0);
    return [title, printBodyEnd(printer, body, 'kept'), printer.gap(' ', 'kept', 'closing')];
  }
  const breaking = breakingOf(printer, braces);
  const inside = printer.indented(() => [
    printer.space(),
    printTitle(printer, body),
    printer.indented(
      () => [printPairs(printer, body.attributes, breaking), printBodyEnd(printer, body, breaking)],
      printer.spansLines(body.title) ? 1 : 0,
    ),
  ]);
  return [inside, printer.gap(' ', breaking, 'closing')];
}

/** Each title on a line of its own. A body that the author kept on that line stays there while it fits. */
function printStackedBodies(printer: Printer, { bodies, braces }: Resource): Doc {
  const breaking = breakingOf(printer, braces);
  const firstAttributes = new Column(printer);
  const printBody = (body: ResourceBody, index: number): Doc => {
    if (printer.isAtEmptyLine) firstAttributes.endRun();
    const gap = printer.gap(' ', breaking, index === 0 ? 'opening' : 'between');
    const title = printTitle(printer, body);
    const own = breakingOf(printer, body);
    const padding = own === 'soft' && body.attributes.length > 0 ? firstAttributes.paddingAfter(title, body.start) : '';
    const attributes = group(printer.indented(() => [padding, printPairs(printer, body.attributes, own)]));
    return [
      gap,
      title,
      attributes,
      printer.indented(() => printBodyEnd(printer, body, breaking), own === 'soft' ? 0 : 1),
    ];
  };
  const inside = printer.indented(() => bodies.map(printBody));
  firstAttributes.align();
  return [inside, printer.gap(' ', breaking, 'closing')];
}

export function printCollector(printer: Printer, { resourceType, query, attributes, braces }: Collector): Doc {
  // `File <|` and `File<|` are both common, and so is a `|>` that touches the last value of a spaced query.
  const spacing = (): '' | ' ' => (printer.isTouching ? '' : ' ');
  const head = [printer.print(resourceType), printer.gap(spacing(), 'never'), printer.token()];
  const isCramped = query !== undefined && (printer.isTouching || ']}'.includes(printer.text[query.end - 1]!));
  const inside = query ? printer.indented(() => [printer.gap(' ', 'kept'), printOperand(printer, query, 0)]) : '';
  const end = printer.gap(isCramped ? ' ' : spacing(), 'kept', 'closing');
  const collector = printer.whole([head, inside, end, printer.token()]);
  return braces ? [collector, printer.space(), printBracedPairs(printer, attributes, braces)] : collector;
}
