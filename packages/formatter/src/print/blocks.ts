import type { Block, Case, Expression, If, Program, Unless } from '@pplint/grammar';
import * as layout from '@pplint/grammar/layout';
import { Column } from './columns.ts';
import type { Breaking } from './cursor.ts';
import { type Doc, group } from './docs.ts';
import { printAssignment, printOperand, printRelationship } from './operators.ts';
import { printEmpty } from './pairs.ts';
import type { Printer } from './printer.ts';

function printStatements(printer: Printer, statements: readonly Expression[], breaking: Breaking): Doc {
  const signs = new Column(printer);
  const arrows = new Column(printer);
  const parts: Doc[] = [];
  statements.forEach((statement, index) => {
    // A semicolon stays, because it can be all that keeps two statements apart.
    if (printer.isAt(';')) parts.push(printer.separator());
    if (statement.type !== 'Assignment' || printer.isAtEmptyLine || printer.spansLines(statement)) signs.endRun();
    if (statement.type !== 'Relationship' || printer.isAtEmptyLine) arrows.endRun();
    if (index > 0) parts.push(printer.gap(' ', breaking, 'between'));
    if (statement.type === 'Assignment') parts.push(printAssignment(printer, statement, signs));
    else if (statement.type === 'Relationship') parts.push(printRelationship(printer, statement, arrows));
    else parts.push(printer.print(statement));
    if (printer.spansLines(statement)) signs.endRun();
  });
  signs.align();
  arrows.align();
  return parts;
}

export function printProgram(printer: Printer, { statements }: Program): Doc {
  const start = printer.gap('', 'never', 'opening');
  if (statements.length === 0) return start;
  return [start, printStatements(printer, statements, 'always'), printer.gap('', 'always', 'closing')];
}

/** Leaves the choice between one line and several to the caller's group. */
function printOpenBlock(printer: Printer, block: Block): Doc {
  if (block.statements.length === 0) return printEmpty(printer, ' ');
  const breaking = printer.spansLines(block) ? 'always' : 'soft';
  return [
    printer.token(),
    printer.indented(() => [
      printer.gap(' ', breaking, 'opening'),
      printStatements(printer, block.statements, breaking),
    ]),
    printer.gap(' ', breaking, 'closing'),
    printer.token(),
  ];
}

export function printBlock(printer: Printer, block: Block): Doc {
  return group(printOpenBlock(printer, block));
}

/** A list without brackets, whose later lines are indented by `levels`. */
export function printCommaSeparated(printer: Printer, items: readonly Expression[], levels: number): Doc {
  return items.map((item, index) => {
    if (index === 0) return printer.print(item);
    const comma = printer.separator();
    if (printer.isAtLineBreak)
      return [comma, printer.indented(() => [printer.gap(' ', 'kept'), printer.print(item)], levels)];
    if (printer.spansLines(item)) return [comma, printer.space(), printer.print(item)];
    return [comma, group(printer.indented(() => [printer.gap(' ', 'soft'), printer.print(item)], levels))];
  });
}

export function printConditional(printer: Printer, node: If | Unless): Doc {
  // The branches of a conditional on one line break together.
  const isOneLine = !printer.spansLines(node);
  const printTest = (test: Expression, body: Block): Doc => {
    if (printer.spansLines(test)) printer.mayMoveAgain = true;
    return [printer.space(), printOperand(printer, test, layout.conditionLevels(printer.text, test, body))];
  };
  const printBranch = ({ test, body }: { readonly test?: Expression; readonly body: Block }): Doc => [
    printer.token(),
    test ? printTest(test, body) : '',
    printer.space(),
    isOneLine ? printOpenBlock(printer, body) : printBlock(printer, body),
  ];
  const later = [...(node.type === 'If' ? node.elsifs : []), ...(node.otherwise ? [node.otherwise] : [])];
  const parts = [printBranch(node), later.map((branch) => [printer.gap(' ', 'kept'), printBranch(branch)])];
  return isOneLine ? group(parts) : parts;
}

export function printCase(printer: Printer, { subject, options, braces }: Case): Doc {
  const head = [printer.token(), printer.space(), printer.printWhole(subject), printer.space()];
  const breaking = printer.spansLines(braces) ? 'always' : 'soft';
  const bodies = new Column(printer);
  const opener = printer.token();
  const inside = printer.indented(() =>
    options.map((option, index) => {
      const gap = printer.gap(' ', breaking, index === 0 ? 'opening' : 'between');
      const labels = [printCommaSeparated(printer, option.labels, 0), printer.tight(), printer.token()];
      if (printer.spansLines(option.body)) bodies.endRun();
      return [gap, labels, bodies.gapAfter(labels, option.start), printBlock(printer, option.body)];
    }),
  );
  bodies.align();
  return [head, group([opener, inside, printer.gap(' ', breaking, 'closing'), printer.token()])];
}
