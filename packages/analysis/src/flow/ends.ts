import type { Block, Case, Expression, If, Unless } from '@pplint/grammar';
import { calledName, perObject } from '../syntax.ts';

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
export function alwaysEnds(statement: Expression): boolean {
  if (isConditional(statement)) return isExhaustive(statement) && branchesOf(statement).every(blockEnds);
  return ENDING_CALLS.has(calledName(statement) ?? '');
}

export const blockEnds = perObject((block: Block): boolean => block.statements.some(alwaysEnds));
