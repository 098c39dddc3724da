// Bolt's part of the rules on calls. The keys of a hash that is written in the call are references, which those rules check by themselves.
import { calledName, didYouMean, literalText, matchType, type Node, type RuleContext, types } from '@pplint/linter/api';
import { didYouMeanHelp } from '../catalog/support.ts';
import { describeOwner, meant, reportIfReached } from '../names/support.ts';
import { keysOf, type Run, runsIn, takersOfTargets } from './runs.ts';

const OPTIONS = { task: ['_catch_errors', '_noop', '_run_as', '_description'], plan: ['_catch_errors', '_run_as'] };

const entryIn = (hash: Node | undefined, name: string): Node | undefined =>
  hash?.type === 'Hash' ? hash.entries.find(({ key }) => literalText(key) === name)?.key : hash;

/** What a variable or a function brings to the call. */
const givenIndirectly = ({ hash, given }: Run): NonNullable<Run['given']> =>
  (hash?.type !== 'Hash' && given) || new Map();

export function reportMissingArguments(context: RuleContext): void {
  for (const { reference, signature, given, targets } of runsIn(context)) {
    const takers = targets ? takersOfTargets(signature) : [];
    if (!given || (targets && takers.length !== 1)) continue;
    // A misspelt parameter is one fault, which unknown_parameter reports.
    const unknown = [...given.keys()].filter((name) => !context.analysis.accepts(signature, name));
    const misspelt = unknown.map((name) => didYouMean(name, signature.parameters.keys()));
    const missing = [...signature.parameters.values()].filter(
      ({ name, required }) => required && !given.has(name) && !takers.includes(name) && !misspelt.includes(name),
    );
    if (missing.length === 0) continue;
    const isOptional = missing.every(({ typeText }) => typeText?.startsWith('Optional'));
    reportIfReached(context, reference.site, {
      at: reference,
      message: `${describeOwner(signature)} gets no ${missing.map(({ name }) => `'${name}'`).join(', ')}`,
      related: missing.map(({ location }) => ({ at: location!, message: 'this has no default' })),
      help: isOptional ? 'in a plan, Optional only allows undef: pass that, or add a default' : 'pass a value',
    });
  }
}

function reportIgnoredOptions(context: RuleContext, { reference, signature, options }: Run): void {
  const known = OPTIONS[reference.kind as 'task' | 'plan'];
  const hasBlock = calledName(reference.site) === 'run_task_with';
  for (const name of keysOf(context, options)?.keys() ?? []) {
    const isOption = name.startsWith('_');
    if (known.includes(name) || name === '_bolt_api_call' || !(isOption || hasBlock)) continue;
    const at = entryIn(options, name)!;
    reportIfReached(context, reference.site, {
      at,
      message: `Bolt ignores '${name}' here, and does not pass it to ${describeOwner(signature)}`,
      help: isOption ? `its options are ${known.join(', ')}` : 'return the parameters from the block',
      ...meant(context, at, name, didYouMean(name, known)),
      unproven: true,
    });
  }
}

export function reportUnknownArguments(context: RuleContext): void {
  const { analysis } = context;
  for (const run of runsIn(context)) {
    const { reference, signature, hash } = run;
    reportIgnoredOptions(context, run);
    for (const name of givenIndirectly(run).keys()) {
      if (analysis.accepts(signature, name)) continue;
      reportIfReached(context, reference.site, {
        at: hash!,
        message: `${describeOwner(signature)} has no parameter '${name}'`,
        help: didYouMeanHelp(didYouMean(name, signature.parameters.keys())),
        related: signature.location && [{ at: signature.location, message: 'defined here' }],
      });
    }
  }
}

export function reportMistypedArguments(context: RuleContext): void {
  for (const run of runsIn(context)) {
    const { reference, signature, hash } = run;
    for (const [name, value] of givenIndirectly(run)) {
      const parameter = signature.parameters.get(name);
      const match = context.analysis.checkParameter(signature, name, value);
      if (match.verdict !== 'never') continue;
      reportIfReached(context, reference.site, {
        at: hash!,
        message: `parameter '${name}' of ${describeOwner(signature)} ${match.message}`,
        related: [{ at: parameter!.location!, message: 'declared here' }],
      });
    }
  }
}

function whyTargetsAreRefused({ signature, given }: Run): string | undefined {
  const [taker, another] = takersOfTargets(signature);
  if (another) return 'it has both $nodes and $targets';
  if (!taker) return 'it has no $nodes, and no $targets of the type TargetSpec';
  // Bolt minds only a value that is neither undef nor false.
  const named = given?.get(taker);
  const isNamedToo = named && matchType(types.union([types.undef, types.boolean()]), named).verdict === 'never';
  return isNamedToo ? `it is given '${taker}' by name too` : undefined;
}

export function reportRefusedRuns(context: RuleContext): void {
  for (const run of runsIn(context)) {
    const { reference, signature, targets, options } = run;
    const why = targets && !signature.open && whyTargetsAreRefused(run);
    if (why) {
      const message = `${describeOwner(signature)} cannot be given its targets in this way: ${why}`;
      reportIfReached(context, reference.site, { at: targets, message, help: 'pass them among its parameters' });
    }
    const noop = keysOf(context, options)?.get('_noop');
    if (signature.supportsNoop !== false || noop?.kind !== 'boolean' || noop.value === false) continue;
    reportIfReached(context, reference.site, {
      at: entryIn(options, '_noop')!,
      message: `${describeOwner(signature)} does not support noop`,
      help: 'if its script heeds _noop, add "supports_noop": true to its metadata',
      unproven: noop.value === undefined,
    });
  }
}
