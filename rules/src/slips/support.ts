import { calledName, type Expression, type Node, type RuleContext } from '@pplint/linter/api';
import { resourceTypeOf } from '../shared/resources.ts';

// prettier-ignore
const LOGGERS: ReadonlySet<string | undefined> = new Set([
  'alert', 'crit', 'debug', 'emerg', 'err', 'fail', 'info', 'notice', 'warning', 'deprecation',
  'fail_plan', 'out::message', 'out::verbose', 'log::debug', 'log::error', 'log::info', 'log::warn',
]);

/** Whether a text is only for people to read, so that a value's description will do. */
export const isMessage = (ancestors: readonly Node[]): boolean =>
  ancestors.some((node) => LOGGERS.has(calledName(node)) || resourceTypeOf(node) === 'notify');

/** The expressions that a variable of the file must stand for, or else the node itself. */
export function valuesOf(context: RuleContext, node: Expression): readonly Expression[] {
  if (node.type === 'Parenthesized') return valuesOf(context, node.expression);
  const read = node.type === 'Variable' ? context.analysis.variables(context.file).reads.get(node) : undefined;
  const values = read?.certain ? read.bindings.map(({ value }) => value) : [undefined];
  return values.every((value) => value !== undefined) ? values : [node];
}
