import type { Node, Parsed } from '@pplint/grammar';
import { printBlock, printCase, printConditional, printProgram } from './blocks.ts';
import { printCall, printMethodChain } from './calls.ts';
import { printCallable, printNodeDefinition, printTypeAlias } from './definitions.ts';
import { type Doc, toText } from './docs.ts';
import { printAccess, printList } from './lists.ts';
import { printAssignment, printOperand, printRelationship } from './operators.ts';
import { printBracedPairs, printEntries } from './pairs.ts';
import { Printer, type Widths } from './printer.ts';
import { printCollector, printResource } from './resources.ts';

export type { Widths };

interface Printed {
  readonly text: string;
  readonly mayMoveAgain: boolean;
}

/** Chooses the line breaks and spaces. Lines end in LF, and `settle` has the last word on indentation. */
export function print(parsed: Parsed, widths: Widths): Printed {
  const printer = new Printer(parsed, widths, printNode);
  const doc = printProgram(printer, parsed.tree);
  return { text: toText(doc, widths.indentWidth, widths.lineWidth), mayMoveAgain: printer.mayMoveAgain };
}

function printNode(printer: Printer, node: Node): Doc {
  switch (node.type) {
    case 'Variable':
    case 'Name':
    case 'String':
      return printLeaf(printer, node);
    case 'Array':
      return printList(printer, node.elements, node, { allowsComma: true });
    case 'Hash':
      return printEntries(printer, node);
    case 'Selector':
      return [
        printer.printWhole(node.subject),
        printer.space(),
        printer.token(),
        printer.space(),
        printEntries(printer, node),
      ];
    case 'Unary':
    case 'Binary':
    case 'Parenthesized':
      return printOperand(printer, node, 1);
    case 'Assignment':
      return printAssignment(printer, node);
    case 'Relationship':
      return printRelationship(printer, node);
    case 'Access':
      return printAccess(printer, node);
    case 'Call':
      return printCall(printer, node);
    case 'MethodCall':
      return printMethodChain(printer, node);
    case 'If':
    case 'Unless':
      return printConditional(printer, node);
    case 'Case':
      return printCase(printer, node);
    case 'Resource':
      return printer.within('isInResource', true, () => printResource(printer, node));
    case 'ResourceDefaults':
      return [
        printer.printWhole(node.resourceType),
        printer.space(),
        printBracedPairs(printer, node.attributes, node.braces),
      ];
    case 'ResourceOverride':
      return [
        printer.printWhole(node.target),
        printer.space(),
        printBracedPairs(printer, node.attributes, node.braces),
      ];
    case 'Collector':
      return printCollector(printer, node);
    case 'ClassDefinition':
    case 'DefineDefinition':
    case 'FunctionDefinition':
    case 'PlanDefinition':
      return printCallable(printer, node);
    case 'NodeDefinition':
      return printNodeDefinition(printer, node);
    case 'TypeAlias':
      return printTypeAlias(printer, node);
    case 'Apply': {
      const style = { allowsComma: false, isCall: true };
      const head = [printer.token(), printer.tight(), printList(printer, node.arguments, node.parentheses, style)];
      return [head, printer.space(), printBlock(printer, node.body)];
    }
    default:
      return printLeaf(printer, node);
  }
}

/** One token, or the several of a host name such as `web01.example.com`. */
function printLeaf(printer: Printer, { end }: Node): Doc {
  let doc = printer.token();
  while (printer.next && printer.next.start < end) doc = [doc, printer.tight(), printer.token()];
  return doc;
}
