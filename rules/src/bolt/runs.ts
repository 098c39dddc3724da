// The calls of tasks and plans in a file, each with what it gives and what that takes.
import {
  argumentsOf,
  calledName,
  type Expression,
  matchType,
  type PuppetType,
  type Reference,
  type RuleContext,
  type Signature,
  types,
} from '@pplint/linter/api';
import { literalReferences } from '../names/support.ts';

export interface Run {
  /** The name of the task or plan. */
  readonly reference: Reference;
  readonly signature: Signature;
  /** The second argument of `run_plan()`, where that is its targets. */
  readonly targets: Expression | undefined;
  /** What gives the parameters. */
  readonly hash: Expression | undefined;
  /** The parameters and the options that begin with `_`. Undefined unless all their names are known. */
  readonly given: ReadonlyMap<string, PuppetType> | undefined;
  /** What gives the options. It is `hash`, except for `run_task_with()`. */
  readonly options: Expression | undefined;
}

const mayBeHash = (type: PuppetType): boolean => matchType(types.hashOf(), type).verdict !== 'never';

export function keysOf({ analysis, file }: RuleContext, hash: Expression | undefined): Run['given'] {
  const type = hash ? analysis.typeOf(file, hash) : types.hash([]);
  const isKnown = type.kind === 'struct' && type.members.every(({ optional }) => !optional);
  return isKnown ? new Map(type.members.map((member) => [member.key, member.type])) : undefined;
}

function runOf(context: RuleContext, reference: Reference): Run | undefined {
  const { analysis, file } = context;
  const { site, kind } = reference;
  const found = analysis.signature(reference);
  if (found.status !== 'found' || (site.type !== 'Call' && site.type !== 'MethodCall')) return undefined;
  const values = argumentsOf(site);
  if (values.some((value) => value.type === 'Unary' && value.operator === '*')) return undefined;

  // With a hash in place of its targets, the call has just that one fault.
  if (kind === 'task' && values[1]?.type === 'Hash') return undefined;

  const rest = values.slice(kind === 'task' ? 2 : 1);
  const last = rest.at(-1);
  const options = last && mayBeHash(analysis.typeOf(file, last)) ? last : undefined;
  const hash = calledName(site) === 'run_task_with' ? (site.lambda?.body.statements.at(-1) ?? site) : options;
  const targets = kind === 'plan' && rest[0] !== options ? rest[0] : undefined;
  return { reference, signature: found.value, targets, hash, given: keysOf(context, hash), options };
}

export const runsIn = (context: RuleContext): Run[] =>
  [...literalReferences(context, 'task'), ...literalReferences(context, 'plan')].flatMap(
    (reference) => runOf(context, reference) ?? [],
  );

/** The parameters of a plan that `run_plan()` could give its second argument to. It must find just one. */
export function takersOfTargets({ parameters, source }: Signature): string[] {
  const type = parameters.get('targets')?.typeText ?? '';
  // In a YAML plan Bolt looks through an alias. In Puppet code it goes by the name.
  const isTargetSpec = type.includes('TargetSpec') || (source!.file.path.endsWith('.yaml') && type.includes('::'));
  return [...(parameters.has('nodes') ? ['nodes'] : []), ...(isTargetSpec ? ['targets'] : [])];
}
