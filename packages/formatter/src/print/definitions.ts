import type {
  ClassDefinition,
  DefineDefinition,
  Expression,
  FunctionDefinition,
  NodeDefinition,
  Parameter,
  ParameterList,
  PlanDefinition,
  TypeAlias,
} from '@pplint/grammar';
import { printBlock, printCommaSeparated } from './blocks.ts';
import { Column } from './columns.ts';
import { type Doc, group } from './docs.ts';
import { printAccess } from './lists.ts';
import { printValue } from './operators.ts';
import { printEmpty, trailingComma } from './pairs.ts';
import type { Printer } from './printer.ts';

/** The outer brackets of a parameter's or a return type take no trailing comma. */
function printType(printer: Printer, type: Expression): Doc {
  return printer.whole(type.type === 'Access' ? printAccess(printer, type, false) : printer.print(type));
}

export function printReturnType(printer: Printer, type: Expression | undefined): Doc {
  return type ? [printer.space(), printer.token(), printer.space(), printType(printer, type)] : '';
}

function printParameter(printer: Printer, parameter: Parameter, names: Column, signs: Column): Doc {
  const head: Doc[] = [];
  if (parameter.dataType) {
    const type = printType(printer, parameter.dataType);
    head.push(type, names.gapAfter(type, parameter.start));
  }
  if (parameter.rest) head.push(printer.token(), printer.tight());
  head.push(printer.token());
  if (!parameter.defaultValue) return head;
  return [head, signs.gapAfter(head, parameter.start), printValue(printer, parameter.defaultValue)];
}

function printParameters(printer: Printer, list: ParameterList): Doc {
  if (list.items.length === 0) return printEmpty(printer, '');
  const breaking = printer.spansLines(list) ? 'always' : 'soft';
  const names = new Column(printer);
  const signs = new Column(printer);
  const opener = printer.token();
  const isTable = list.items.some(
    ({ variable }) => printer.isPadded(variable.start) || printer.text.startsWith('  ', variable.end),
  );
  const inside = printer.within('isInTable', isTable, () =>
    printer.indented(() =>
      list.items.map((parameter, index) => {
        const comma = index === 0 ? '' : printer.separator();
        if (printer.isAtEmptyLine) [names, signs].forEach((column) => column.endRun());
        const gap = index === 0 ? printer.gap('', breaking, 'opening') : printer.gap(' ', breaking, 'between');
        return [comma, gap, printParameter(printer, parameter, names, signs)];
      }),
    ),
  );
  names.align();
  signs.align();
  return group([
    opener,
    inside,
    trailingComma(printer, breaking),
    printer.gap('', breaking, 'closing'),
    printer.token(),
  ]);
}

export function printLambdaParameters(printer: Printer, { items }: ParameterList): Doc {
  const column = new Column(printer);
  const opener = printer.token();
  const inside = printer.indented(() =>
    items.map((parameter, index) => [
      index === 0 ? printer.gap('', 'kept') : [printer.separator(), printer.gap(' ', 'kept')],
      printer.whole(printParameter(printer, parameter, column, column)),
    ]),
  );
  // Without its comma, `|$a = f(),|` would start a lambda for `f`.
  const comma = printer.isAt(',') ? printer.separator() : '';
  return [opener, inside, comma, printer.gap('', 'kept', 'closing'), printer.token()];
}

/** `inherits parent`, or nothing. */
function printParent(printer: Printer, parent: Expression | undefined): Doc {
  return parent ? [printer.space(), printer.token(), printer.space(), printer.print(parent)] : '';
}

export function printCallable(
  printer: Printer,
  node: ClassDefinition | DefineDefinition | FunctionDefinition | PlanDefinition,
): Doc {
  const parts = [printer.token(), printer.space(), printer.token()];
  if (node.parameters) {
    // No check says whether a function's or plan's name touches its `(`, and both ways are common.
    const isFree = node.type === 'FunctionDefinition' || node.type === 'PlanDefinition';
    const touches = isFree && node.name.end === node.parameters.start;
    parts.push(touches ? printer.tight() : printer.space(), printParameters(printer, node.parameters));
  }
  if (node.type === 'ClassDefinition') parts.push(printParent(printer, node.parent));
  if (node.type === 'FunctionDefinition') parts.push(printReturnType(printer, node.returnType));
  return [parts, printer.space(), printBlock(printer, node.body)];
}

export function printNodeDefinition(printer: Printer, { matches, parent, body }: NodeDefinition): Doc {
  return [
    printer.token(),
    printer.space(),
    printCommaSeparated(printer, matches, 2),
    printer.dropComma() ?? '',
    printParent(printer, parent),
    printer.space(),
    printBlock(printer, body),
  ];
}

export function printTypeAlias(printer: Printer, { mapping, name, parent, value }: TypeAlias): Doc {
  const head = [printer.token(), printer.space(), printType(printer, mapping ?? name), printer.space()];
  if (!parent) return [head, printValue(printer, value)];
  return [head, printer.token(), printer.space(), printer.print(parent), printer.space(), printer.print(value)];
}
