import type { Call, Expression, Lambda, MethodCall } from '@pplint/grammar';
import * as layout from '@pplint/grammar/layout';
import { printBlock, printCommaSeparated } from './blocks.ts';
import { printLambdaParameters, printReturnType } from './definitions.ts';
import { type Doc, group } from './docs.ts';
import { printList } from './lists.ts';
import type { Printer } from './printer.ts';

function printLambda(printer: Printer, lambda: Lambda | undefined): Doc {
  if (!lambda) return '';
  return [
    printer.space(),
    printLambdaParameters(printer, lambda.parameters),
    printReturnType(printer, lambda.returnType),
    printer.space(),
    printBlock(printer, lambda.body),
  ];
}

export function printCall(printer: Printer, node: Call): Doc {
  const callee = printer.print(node.callee);
  if (node.parentheses) {
    const style = { allowsComma: true, isCall: true };
    return [
      callee,
      printer.tight(),
      printList(printer, node.arguments, node.parentheses, style),
      printLambda(printer, node.lambda),
    ];
  }
  // On a line of its own, `(` starts the argument of `notice`; beside the name it would start a call.
  const opensLine = printer.isAt('(') || printer.isAt(';');
  const semicolon = printer.isAt(';') ? [printer.tight(), printer.token()] : '';
  const gap =
    node.arguments.length === 0 ? '' : printer.indented(() => printer.gap(' ', opensLine ? 'always' : 'kept'));
  return [callee, semicolon, gap, printCommaSeparated(printer, node.arguments, 1), printLambda(printer, node.lambda)];
}

/** A chain of this many calls that does not fit gets a line for each. A shorter one breaks inside its last call. */
const LONG_CHAIN = 3;

export function printMethodChain(printer: Printer, node: MethodCall): Doc {
  const calls: MethodCall[] = [];
  let receiver: Expression = node;
  for (; receiver.type === 'MethodCall'; receiver = receiver.receiver) calls.push(receiver);
  calls.reverse();

  const isLong = calls.length >= LONG_CHAIN || calls.filter((call) => call.lambda).length > 1;
  const breaksTogether = isLong && !printer.spansLines(node);
  const printLink = (call: MethodCall): Doc => {
    const dot = printer.hasTrivia(call.name.start) ? undefined : printer.lift();
    const gap = printer.gap('', breaksTogether ? 'soft' : 'kept');
    const name = [gap, dot ?? [printer.token(), printer.tight()], printer.token()];
    if (!call.parentheses) return [name, printLambda(printer, call.lambda)];
    const style = { allowsComma: false, isCall: true };
    return [
      name,
      printer.tight(),
      printList(printer, call.arguments, call.parentheses, style),
      printLambda(printer, call.lambda),
    ];
  };

  const head = printer.printWhole(receiver);
  if (breaksTogether) return group([head, printer.indented(() => calls.map(printLink))]);
  const firstBroken = calls.findIndex((call) => layout.hasLineBreak(printer.text, call.receiver.end, call.name.start));
  if (firstBroken === -1) return [head, calls.map(printLink)];
  return [
    head,
    calls.slice(0, firstBroken).map(printLink),
    printer.indented(() => calls.slice(firstBroken).map(printLink)),
  ];
}
