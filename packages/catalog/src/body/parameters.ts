import { hidesValue, matchType, type Signature, types } from '@pplint/analysis';
import type { Location } from '@pplint/project';
import type { Body, ParameterInfo } from '../definitions.ts';
import { ALWAYS, type Condition, NEVER, not } from '../logic/condition.ts';
import type { FaultOf } from '../model.ts';
import { choose, expand, feasible, hasChoice, mapOptions } from '../values/choices.ts';
import { type Settings, unseenIn } from '../values/settings.ts';
import { isDeferred } from '../values/sorts.ts';
import { equals, matches } from '../values/tests.ts';
import { kindsOf, MAY, mayBe, typeOf } from '../values/types.ts';
import { Choice, DataType, Unknown, type Value } from '../values/value.ts';
import { type ArgumentPart, ASK } from '../world/operations.ts';
import type { Found, Suspicion } from '../world/records.ts';
import type { Invocation } from '../world/world.ts';
import type { Frame } from './frame.ts';
import { isStandingDefault, lookUp } from './hiera.ts';
import { refuse } from './refusals.ts';

/** A declaration of a class or define, or a call of a template. */
export interface Arguments {
  readonly signature: Signature;
  readonly parameters: readonly ParameterInfo[];
  readonly settings: Settings;
  /** Where an argument is written, or without one the declaration or call. Only a fault needs it. */
  readonly placeOf: (argument?: ArgumentPart) => Location;
}

/** A template is a part of the body that calls it. */
const isOfCaller = ({ signature }: Arguments): boolean => signature.kind !== 'template';

const MAX_FITTING = 8;

/** Spares the type system the commonest values. */
function plainlyFits({ valueType, fitting }: ParameterInfo, value: Value): boolean {
  if (typeof value !== 'object' && fitting.includes(value)) return true;
  if (value === undefined) return (kindsOf(valueType) & MAY.undef) !== 0;
  if (typeof value === 'boolean') return valueType.kind === 'boolean' && valueType.value === undefined;
  if (typeof value === 'string')
    return valueType.kind === 'string' && valueType.min === 0 && valueType.max === Infinity;
  return value instanceof Unknown && !value.fact && (value.type === valueType || value.type.kind === 'unknown');
}

/** The parameter gets the value under that condition. */
const checked: typeof fitting = (frame, use, parameter, value, within, origin) => {
  frame.journal?.offered(parameter, { when: within, value }, origin, use.settings);
  return fitting(frame, use, parameter, value, within, origin);
};

/** Reports the options that do not fit, and gives the value without them. */
function fitting(
  frame: Frame,
  use: Arguments,
  parameter: ParameterInfo,
  value: Value,
  within: Condition,
  origin: FaultOf<'parameterType'>['origin'],
): Value {
  const { type, name, node } = parameter;
  if (!type || plainlyFits(parameter, value)) return value;
  let isWrong = false;
  const options = value instanceof Choice ? expand(frame, value, within) : [{ when: ALWAYS, value }];
  for (const option of options) {
    if (plainlyFits(parameter, option.value) || isDeferred(option.value)) continue;
    const when = frame.conditions.and(within, option.when);
    const match = matchType(type, typeOf(option.value));
    if (match.verdict === 'maybe' && option.value instanceof Unknown && option.value.fact) {
      frame.fail(frame.conditions.without(when, matches(frame, option.value, new DataType(type))));
    } else if (match.verdict === 'maybe' && hasChoice(option.value)) {
      fitting(frame, use, parameter, new Choice(expand(frame, option.value, when)), when, origin);
    }
    if (match.verdict === 'always' && typeof option.value !== 'object' && parameter.fitting.length < MAX_FITTING)
      parameter.fitting.push(option.value);
    if (match.verdict !== 'never') continue;
    isWrong = true;
    const isData = origin === 'data' || (origin === 'default' && node.defaultValue!.type === 'Call');
    const sought = { value: option.value, keys: match.path, key: origin === 'data' ? parameter.hieraKey : undefined };
    const usedAt = use.placeOf();
    const written = (): Location =>
      origin === 'argument'
        ? use.placeOf({ name, part: 'valueRange' })
        : origin === 'data'
          ? usedAt
          : frame.locate(node.defaultValue);
    const at = (isData ? frame.ask(ASK.originInData, sought) : undefined) ?? written();
    const isInData = !/\.e?pp$/.test(at.path);
    const { signature } = use;
    const detail = {
      kind: 'parameterType',
      signature,
      name,
      mismatch: match,
      origin: isInData ? 'data' : origin,
      usedAt,
    } as const;
    // A null in the data holds the place of a value, so it is judged as a missing one.
    const proof = isInData && option.value === undefined && when !== within ? 'named' : undefined;
    frame.suspect(at, detail, when, { value: option.value, proof, isOfCaller: isOfCaller(use) });
  }
  return isWrong ? frame.unknown(parameter.valueType) : value;
}

/** Under which a value that was given is `undef`, so that the default applies. */
function isUndef(frame: Frame, value: Value): Condition {
  if (typeof value !== 'object') return value === undefined ? ALWAYS : NEVER;
  return value instanceof Choice || value instanceof Unknown ? equals(frame, value, undefined) : NEVER;
}

function mayBeUnknownUndef(frame: Frame, value: Value): boolean {
  if (value instanceof Choice) return feasible(frame, value).some((option) => mayBeUnknownUndef(frame, option.value));
  return value instanceof Unknown && !value.fact && mayBe(value, MAY.undef);
}

const unknownFor = (frame: Frame, { name, valueType }: ParameterInfo): Unknown => frame.unknown(valueType, `$${name}`);

/** Whether the class's defaults are taken to be replaced, as an ENC that is not seen may do. */
const mayBeGivenArguments = (frame: Frame, { location }: Signature): boolean =>
  frame.policy.unseen === 'doubted' &&
  !frame.project.isThirdParty(location!.path) &&
  frame.ask(ASK.mayHaveUnseenEnc, undefined);

/** A default may read a later parameter only if that is given a value. */
function evaluateDefault(frame: Frame, { signature, settings }: Arguments, parameter: ParameterInfo): Value {
  const { readsAhead, node } = parameter;
  if (!readsAhead || signature.kind === 'template') return frame.evaluate(node.defaultValue!);
  const { name } = readsAhead;
  const mayBeInHiera = signature.kind === 'class' && !frame.definitions.keyInfo(`${signature.name}::${name}`).isAbsent;
  if (name === parameter.name || !(settings.attributes.has(name) || mayBeInHiera)) {
    const message = `the default of $${parameter.name} reads the parameter $${name}, which has no value yet`;
    const help = name === parameter.name ? `for a variable of the top scope, write $::${name}` : `put $${name} first`;
    refuse(frame, 'declaration', readsAhead, { message, help }, []);
  }
  return unknownFor(frame, parameter);
}

/**
 * Unseen data may give a class any parameter. It hardly has one that the repository sets for other nodes, or that a
 * declaration leaves out which passes others.
 */
function suspectLacking(frame: Frame, use: Arguments, parameter: ParameterInfo, lacking: Found['lacking']): void {
  const { signature, settings } = use;
  const { defaultValue } = parameter.node;
  if (defaultValue && (defaultValue.type !== 'Undef' || plainlyFits(parameter, undefined) || !parameter.type)) return;
  const given = [...settings.attributes].filter(([name]) => signature.parameters.has(name));
  if (given.some(([, { how }]) => how === 'spread')) return;
  const takesSecret = use.parameters.some(({ name }) => hidesValue(name) && !settings.attributes.has(name));
  if (lacking === 'everywhere' && (given.length === 0 || takesSecret)) return;
  const detail = { kind: 'missingParameter', signature, names: [parameter.name] } as const;
  frame.suspect(use.placeOf(), detail, frame.path, { proof: 'doubtful', isOfCaller: true });
}

/** The value from the declaration, Hiera or the default, in that order; and under which there is none. */
function valueOf(frame: Frame, use: Arguments, parameter: ParameterInfo): [value: Value, missing: Condition] {
  const { conditions, path } = frame;
  const { defaultValue } = parameter.node;
  const isClass = use.signature.kind === 'class';
  const given = use.settings.attributes.get(parameter.name);
  if (!given && use.settings.isOpen) return [unknownFor(frame, parameter), NEVER];
  if (given && mayBeUnknownUndef(frame, given.value)) {
    // Telling the two cases apart would prove nothing, and would double the work below.
    const isKept = !isClass && (!defaultValue || defaultValue.type === 'Undef');
    const fallback = isKept ? given.value : unknownFor(frame, parameter);
    return [fallback, NEVER];
  }

  const options: { when: Condition; value: Value }[] = [];
  // For a template, and for want of anything else, an `undef` is a value.
  const isFinal = !isClass && (!defaultValue || use.signature.kind === 'template');
  let rest = !given ? ALWAYS : isFinal && !defaultValue ? not(given.when) : isUndef(frame, given.value);
  if (given && rest !== ALWAYS) {
    const value = checked(frame, use, parameter, given.value, conditions.without(path, rest), 'argument');
    if (rest === NEVER) return [value, NEVER];
    options.push({ when: not(rest), value });
  }
  if (isClass) {
    const data = lookUp(frame, {
      key: parameter.hieraKey,
      when: conditions.and(path, rest),
      type: parameter.valueType,
      isParameter: true,
      hasDefault: defaultValue !== undefined && isStandingDefault(frame, defaultValue.type === 'Undef'),
    });
    if (data.lacking && !given) suspectLacking(frame, use, parameter, data.lacking);
    const isNull = defaultValue && !(data.value instanceof Unknown) ? isUndef(frame, data.value) : NEVER;
    const when = conditions.and(rest, conditions.without(data.found, isNull));
    if (when !== NEVER) {
      options.push({ when, value: checked(frame, use, parameter, data.value, conditions.and(path, when), 'data') });
      rest = conditions.without(rest, when);
    }
  }
  if (
    rest !== NEVER &&
    defaultValue &&
    isClass &&
    use.settings.attributes.size === 0 &&
    mayBeGivenArguments(frame, use.signature)
  ) {
    options.push({ when: rest, value: unknownFor(frame, parameter) });
    rest = NEVER;
  } else if (rest !== NEVER && defaultValue) {
    frame.path = conditions.and(path, rest);
    if (frame.isPossible(frame.path)) {
      const value = evaluateDefault(frame, use, parameter);
      if (frame.path !== NEVER)
        options.push({ when: rest, value: checked(frame, use, parameter, value, frame.path, 'default') });
    }
    frame.path = path;
    rest = NEVER;
  } else if (rest !== NEVER && given) {
    const when = conditions.and(rest, given.when);
    // A fact that is passed on is taken to exist, if the parameter needs it to.
    if (given.value instanceof Unknown && !plainlyFits(parameter, undefined)) frame.fail(conditions.and(path, when));
    else
      options.push({ when, value: checked(frame, use, parameter, undefined, conditions.and(path, when), 'argument') });
    rest = conditions.without(rest, when);
  }
  if (rest !== NEVER) options.push({ when: rest, value: unknownFor(frame, parameter) });
  return [choose(frame, options), rest];
}

/** Reports the arguments that the class, type or template does not take. */
function checkNames(frame: Frame, use: Arguments): boolean {
  const { signature, settings } = use;
  let isRight = true;
  settings.attributes.forEach(({ when }, name) => {
    if (signature.parameters.has(name) || frame.analysis.accepts(signature, name)) return;
    isRight = false;
    const at = use.placeOf({ name, part: 'nameRange' });
    frame.suspect(at, { kind: 'unknownParameter', signature, name }, frame.conditions.and(frame.path, when), {
      isOfCaller: isOfCaller(use),
    });
  });
  return isRight;
}

function proofOfMissing(frame: Frame, { signature }: Arguments): Suspicion['proof'] | 'none' {
  if (signature.kind === 'template') return 'evident';
  // Unseen code may have declared the class first, or may set defaults for the defined type.
  const isBlind = frame.ask(ASK.isBlind, undefined);
  if (signature.kind === 'define') return isBlind ? 'doubtful' : undefined;
  return isBlind ? 'none' : 'named';
}

/** The parameter's type holds only on this path, so a value of which nothing is known becomes an unknown of its own. */
export function typedAs(frame: Frame, value: Value, { valueType }: ParameterInfo): Value {
  const isBare = value instanceof Unknown && !value.fact && !value.source && value.type.kind === 'unknown';
  return isBare && valueType.kind !== 'unknown' ? frame.standIn(value, valueType, value.label) : value;
}

/** Gives the current scope its parameters. */
export function bindParameters(frame: Frame, use: Arguments): void {
  // A misspelt name is the fault, not the parameter that it leaves out.
  const isSpelledRight = checkNames(frame, use);
  let missing: Map<Condition, string[]> | undefined;
  for (const parameter of use.parameters) {
    frame.spend(1);
    frame.node = parameter.node.variable;
    frame.trail?.openParameter(parameter, use.settings, use.signature.kind === 'class');
    const [value, absent] = valueOf(frame, use, parameter);
    frame.trail?.close();
    frame.bind(parameter.name, typedAs(frame, value, parameter), parameter.node.variable);
    if (absent !== NEVER) (missing ??= new Map()).set(absent, [...(missing.get(absent) ?? []), parameter.name]);
  }
  const proof = missing && isSpelledRight ? proofOfMissing(frame, use) : 'none';
  if (proof === 'none') return;
  for (const [absent, names] of missing!) {
    const detail = { kind: 'missingParameter', signature: use.signature, names } as const;
    frame.suspect(use.placeOf(), detail, frame.conditions.and(frame.path, absent), {
      proof,
      isOfCaller: isOfCaller(use),
    });
  }
}

/** Sets the variables that the body of a class or defined type begins with. */
export function bindArguments(frame: Frame, body: Body, { title, settings, isEntry }: Invocation): void {
  const { signature, parameters, moduleName, node } = body;
  const given = settings.attributes.get('name')?.value;
  const name = given === undefined ? title : mapOptions(frame, given, (value) => value ?? title);
  frame.trail?.add(title, ...unseenIn(settings));
  frame.bind('title', title, node.name);
  frame.bind(
    'name',
    settings.isOpen && given === undefined && !isEntry ? frame.unknown(types.string()) : name,
    node.name,
  );
  frame.bind('module_name', moduleName, node.name);
  // Metaparameters that are given become variables too.
  settings.attributes.forEach(({ value }, attribute) => {
    if (attribute !== 'name' && !signature.parameters.has(attribute)) frame.bind(attribute, value, node.name);
  });
  bindParameters(frame, {
    signature,
    parameters,
    settings,
    placeOf: (argument) => frame.ask(ASK.placeOfArgument, argument),
  });
}
