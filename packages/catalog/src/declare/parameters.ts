import { matchType, type Signature } from '@pplint/analysis';
import type { Range } from '@pplint/grammar';
import type { Location } from '@pplint/project';
import { lookUp, originOf } from '../data/hiera.ts';
import type { ParameterInfo } from '../definitions.ts';
import type { Evaluation } from '../evaluation.ts';
import { evaluate } from '../expressions/evaluate.ts';
import { suspect, type Suspect } from '../faults.ts';
import { ALWAYS, type Condition, NEVER, not } from '../logic/conditions.ts';
import type { FaultOf } from '../model.ts';
import type { Container } from '../scope.ts';
import { choose, expand, feasible, hasChoice } from '../values/choices.ts';
import { equals, matches } from '../values/tests.ts';
import { kindsOf, MAY, mayBe, typeOf } from '../values/types.ts';
import { Choice, DataType, Unknown, type Value } from '../values/value.ts';
import { type Attribute, placeOf } from './resource.ts';

/** A declaration of a class or define, or a call of a template. */
export interface Arguments {
  readonly signature: Signature;
  readonly parameters: readonly ParameterInfo[];
  readonly attributes: ReadonlyMap<string, Attribute>;
  /** What is not among the attributes may have been given all the same. */
  readonly isOpen: boolean;
  readonly at: Location;
  readonly caller: Container;
}

export function bind(run: Evaluation, name: string, value: Value, range: Range): void {
  run.scope.variables.set(name, { value, when: run.scope.when, path: run.file.path, range });
}

/** Spares the type system the commonest values. */
function plainlyFits({ valueType }: ParameterInfo, value: Value): boolean {
  if (value === undefined) return (kindsOf(valueType) & MAY.undef) !== 0;
  if (typeof value === 'boolean') return valueType.kind === 'boolean' && valueType.value === undefined;
  if (typeof value === 'string')
    return valueType.kind === 'string' && valueType.min === 0 && valueType.max === Infinity;
  return value instanceof Unknown && !value.fact && (value.type === valueType || value.type.kind === 'unknown');
}

/** Reports the options that do not fit, and gives the value without them. */
function checked(
  run: Evaluation,
  use: Arguments,
  parameter: ParameterInfo,
  value: Value,
  within: Condition,
  origin: FaultOf<'parameterType'>['origin'],
): Value {
  const { type, name, node } = parameter;
  if (!type || plainlyFits(parameter, value)) return value;
  let isWrong = false;
  const options = value instanceof Choice ? expand(run, value, within) : [{ when: ALWAYS, value }];
  for (const option of options) {
    if (plainlyFits(parameter, option.value)) continue;
    const when = run.conditions.and(within, option.when);
    const match = matchType(type, typeOf(option.value));
    if (match.verdict === 'maybe' && option.value instanceof Unknown && option.value.fact) {
      run.fail(run.conditions.without(when, matches(run, option.value, new DataType(type))));
    } else if (match.verdict === 'maybe' && hasChoice(option.value)) {
      checked(run, use, parameter, new Choice(expand(run, option.value, when)), when, origin);
    }
    if (match.verdict !== 'never') continue;
    isWrong = true;
    const attribute = origin === 'argument' ? use.attributes.get(name)! : undefined;
    const isData = origin === 'data' || (origin === 'default' && node.defaultValue!.type === 'Call');
    const at =
      (isData
        ? originOf(run, option.value, match.path, origin === 'data' ? parameter.hieraKey : undefined)
        : undefined) ??
      (attribute
        ? placeOf(attribute, attribute.valueRange)
        : origin === 'data'
          ? use.at
          : run.locate(node.defaultValue));
    const isInData = !/\.e?pp$/.test(at.path);
    blame(
      run,
      use,
      at,
      when,
      {
        kind: 'parameterType',
        signature: use.signature,
        name,
        mismatch: match,
        origin: isInData ? 'data' : origin,
        usedAt: use.at,
      },
      // A null in the data holds the place of a value, so it is judged as a missing one.
      { value: option.value, proof: isInData && option.value === undefined && when !== within ? 'named' : undefined },
    );
  }
  return isWrong ? run.unknown(parameter.valueType) : value;
}

function blame(
  run: Evaluation,
  { caller }: Arguments,
  at: Location,
  when: Condition,
  detail: ReturnType<Suspect['detail']>,
  { proof, value }: Pick<Suspect, 'proof' | 'value'>,
): void {
  const { within } = run;
  run.within = caller;
  suspect(run, at, detail, when, proof, value);
  run.within = within;
}

/** Under which a value that was given is `undef`, so that the default applies. */
function isUndef(run: Evaluation, value: Value): Condition {
  if (typeof value !== 'object') return value === undefined ? ALWAYS : NEVER;
  return value instanceof Choice || value instanceof Unknown ? equals(run, value, undefined) : NEVER;
}

function mayBeUnknownUndef(run: Evaluation, value: Value): boolean {
  if (value instanceof Choice) return feasible(run, value).some((option) => mayBeUnknownUndef(run, option.value));
  return value instanceof Unknown && !value.fact && mayBe(value, MAY.undef);
}

/** The value from the declaration, Hiera or the default, in that order; and under which there is none. */
function valueOf(run: Evaluation, use: Arguments, parameter: ParameterInfo): [value: Value, missing: Condition] {
  const { conditions, path } = run;
  const { defaultValue } = parameter.node;
  const isClass = use.signature.kind === 'class';
  const given = use.attributes.get(parameter.name);
  if (!given && use.isOpen) return [new Unknown(`$${parameter.name}`, parameter.valueType), NEVER];
  if (given && mayBeUnknownUndef(run, given.value)) {
    // Telling the two cases apart would prove nothing, and would double the work below.
    const isKept = !isClass && (!defaultValue || defaultValue.type === 'Undef');
    const fallback = isKept ? given.value : new Unknown(`$${parameter.name}`, parameter.valueType);
    return [fallback, NEVER];
  }

  const options: { when: Condition; value: Value }[] = [];
  // For a template, and for want of anything else, an `undef` is a value.
  const isFinal = !isClass && (!defaultValue || use.signature.kind === 'template');
  let rest = !given ? ALWAYS : isFinal && !defaultValue ? not(given.when) : isUndef(run, given.value);
  if (given && rest !== ALWAYS) {
    const value = checked(run, use, parameter, given.value, conditions.without(path, rest), 'argument');
    if (rest === NEVER) return [value, NEVER];
    options.push({ when: not(rest), value });
  }
  if (isClass) {
    const data = lookUp(run, {
      key: parameter.hieraKey,
      when: conditions.and(path, rest),
      type: parameter.valueType,
      isParameter: true,
    });
    const isNull = defaultValue && !(data.value instanceof Unknown) ? isUndef(run, data.value) : NEVER;
    const when = conditions.and(rest, conditions.without(data.found, isNull));
    if (when !== NEVER) {
      options.push({ when, value: checked(run, use, parameter, data.value, conditions.and(path, when), 'data') });
      rest = conditions.without(rest, when);
    }
  }
  if (
    rest !== NEVER &&
    defaultValue &&
    isClass &&
    use.attributes.size === 0 &&
    run.mayBeGivenArguments(use.signature)
  ) {
    options.push({ when: rest, value: new Unknown(`$${parameter.name}`, parameter.valueType) });
    rest = NEVER;
  } else if (rest !== NEVER && defaultValue) {
    run.path = conditions.and(path, rest);
    if (run.isPossible(run.path)) {
      const value = evaluate(run, defaultValue);
      if (run.path !== NEVER)
        options.push({ when: rest, value: checked(run, use, parameter, value, run.path, 'default') });
    }
    run.path = path;
    rest = NEVER;
  } else if (rest !== NEVER && given) {
    const when = conditions.and(rest, given.when);
    // A fact that is passed on is taken to exist, if the parameter needs it to.
    if (given.value instanceof Unknown && !plainlyFits(parameter, undefined)) run.fail(conditions.and(path, when));
    else options.push({ when, value: checked(run, use, parameter, undefined, conditions.and(path, when), 'argument') });
    rest = conditions.without(rest, when);
  }
  if (rest !== NEVER) options.push({ when: rest, value: new Unknown(`$${parameter.name}`, parameter.valueType) });
  return [choose(run, options), rest];
}

/** Reports the attributes that the class, type or template does not take. */
export function checkNames(run: Evaluation, use: Omit<Arguments, 'parameters' | 'isOpen'>, when = run.path): boolean {
  const { signature } = use;
  let isRight = true;
  for (const [name, attribute] of use.attributes) {
    if (signature.parameters.has(name) || run.analysis.accepts(signature, name)) continue;
    isRight = false;
    const detail = { kind: 'unknownParameter', signature, name } as const;
    run.suspects.push({
      kind: detail.kind,
      at: placeOf(attribute, attribute.nameRange),
      when: run.conditions.and(when, attribute.when),
      reach: when,
      within: use.caller,
      value: name,
      detail: () => detail,
    });
  }
  return isRight;
}

function proofOfMissing(run: Evaluation, { signature }: Arguments): Suspect['proof'] | 'none' {
  if (signature.kind === 'template') return 'evident';
  // Unseen code may have declared the class first, or may set defaults for the defined type.
  if (signature.kind === 'define') return run.blind === NEVER ? undefined : 'doubtful';
  return run.blind === NEVER ? 'named' : 'none';
}

/** Gives the current scope its parameters. */
export function bindParameters(run: Evaluation, use: Arguments): void {
  // A misspelt name is the fault, not the parameter that it leaves out.
  const isSpelledRight = checkNames(run, use);
  const missing = new Map<Condition, string[]>();
  for (const parameter of use.parameters) {
    run.spend(1);
    run.node = parameter.node.variable;
    const [value, absent] = valueOf(run, use, parameter);
    const isBare = value instanceof Unknown && !value.fact && !value.source && value.type.kind === 'unknown';
    bind(run, parameter.name, isBare && parameter.type ? typed(value, parameter) : value, parameter.node.variable);
    if (absent !== NEVER) missing.set(absent, [...(missing.get(absent) ?? []), parameter.name]);
  }
  const proof = proofOfMissing(run, use);
  if (!isSpelledRight || proof === 'none') return;
  for (const [absent, names] of missing) {
    const detail = { kind: 'missingParameter', signature: use.signature, names } as const;
    blame(run, use, use.at, run.conditions.and(run.path, absent), detail, { proof });
  }
}

/** The type holds only on this path, so the value becomes an unknown of its own. */
function typed(value: Unknown, { valueType }: ParameterInfo): Unknown {
  return new Unknown(value.label, valueType);
}
