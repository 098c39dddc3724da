import { type Expression, type Node, walk } from '@pplint/linter/api';

/** What evaluating an expression has to do with the code around it. */
type Dealings = 'none' | 'reads' | 'changes';

/** A function may include a class, and a match sets `$1`. */
function changesState(node: Node): boolean {
  if (node.type === 'Binary') return node.operator === '=~' || node.operator === '!~' || node.operator === 'in';
  if (node.type === 'Call') return node.callee.type !== 'TypeName';
  return /^(Assignment|MethodCall|Relationship|Resource\w*|Collector)$/.test(node.type);
}

function dealingsOf(expression: Expression): Dealings {
  let dealings: Dealings = 'none';
  walk(expression, (node) => {
    if (changesState(node)) dealings = 'changes';
    // `File['/a']['mode']` reads what is declared so far.
    else if (
      dealings === 'none' &&
      (node.type === 'Variable' || (node.type === 'Access' && node.target.type !== 'TypeName'))
    )
      dealings = 'reads';
  });
  return dealings;
}

/** Whether each gives the same value once the first and the last have changed places. */
export function canSwapEnds(expressions: readonly Expression[]): boolean {
  const all = expressions.map(dealingsOf);
  const clashes = (end: number): boolean =>
    all[end] !== 'none' &&
    all.some((other, index) => index !== end && other !== 'none' && (other === 'changes' || all[end] === 'changes'));
  return !clashes(0) && !clashes(all.length - 1);
}
