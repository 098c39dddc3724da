import { perObject } from '@pplint/base/collections';
import { type Block, type Case, type Expression, type If, type Program, type Unless, walk } from '@pplint/grammar';
import { calledName } from '../syntax.ts';

export type Conditional = If | Unless | Case;

const ENDING_CALLS = new Set(['fail', 'fail_plan', 'return', 'next', 'break']);

export const isConditional = (node: { readonly type: string }): node is Conditional =>
  node.type === 'If' || node.type === 'Unless' || node.type === 'Case';

export function branchesOf(node: Conditional): Block[] {
  if (node.type === 'Case') return node.options.map((option) => option.body);
  const others = [...(node.type === 'If' ? node.elsifs : []), ...(node.otherwise ? [node.otherwise] : [])];
  return [node.body, ...others.map((branch) => branch.body)];
}

/** One of its branches is always taken. */
export function isExhaustive(node: Conditional): boolean {
  if (node.type !== 'Case') return node.otherwise !== undefined;
  return node.options.some((option) => option.labels.some((label) => label.type === 'Default'));
}

/** Nothing after the statement runs. */
function alwaysEnds(statement: Expression): boolean {
  if (isConditional(statement)) return isExhaustive(statement) && branchesOf(statement).every(blockEnds);
  return ENDING_CALLS.has(calledName(statement) ?? '');
}

export const blockEnds = perObject((block: Block): boolean => block.statements.some(alwaysEnds));

/** A statement after which the rest of its block may not run. */
interface Exit {
  readonly statement: Expression;
  readonly isCertain: boolean;
  /** It may leave without failing. */
  readonly returns: boolean;
}

const JUMPS: ReadonlySet<string | undefined> = new Set(['return', 'next', 'break']);

export const exitsOf = perObject(({ statements }: Block | Program): Exit[] =>
  statements.flatMap((statement): Exit[] => {
    if (alwaysEnds(statement)) return [{ statement, isCertain: true, returns: false }];
    if (!isConditional(statement)) return [];
    let returns = false;
    walk(statement, (node) => (returns ||= JUMPS.has(calledName(node))));
    return returns || branchesOf(statement).some(blockEnds) ? [{ statement, isCertain: false, returns }] : [];
  }),
);
