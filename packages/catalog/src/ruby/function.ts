// A module's function that is written in Ruby, for arguments that are wholly known.
import { fits, type FunctionSignature, type Overload } from '@pplint/analysis';
import {
  argumentsOf,
  firstArgumentOf,
  isCallOf,
  literalOf,
  type RubyCall,
  type RubyNode,
  statementsOf,
} from '@pplint/project/ruby';
import type { Frame } from '../body/frame.ts';
import type { Condition } from '../logic/condition.ts';
import type { Refusal } from '../model.ts';
import { typeOf } from '../values/types.ts';
import { type Computed, List, UNSURE, type Value } from '../values/value.ts';
import { blockOf, callMethod } from './blocks.ts';
import { interpret } from './interpret.ts';
import { exported, own } from './mutation.ts';
import { type Message, RubySymbol } from './objects.ts';
import { load, type Plugin } from './plugin.ts';
import { GiveUp, type Host, type Run } from './run.ts';
import { answerAsScope, callFunction, nameIn, scopeOf } from './scope.ts';

/** The function stops Puppet, with these words. */
export class Raised {
  constructor(readonly message: string) {}
}

class FunctionHost implements Host {
  readonly isExact = true;
  raised: Raised | undefined;

  constructor(
    /** Such a one runs as a method of the scope. */
    readonly isLegacy: boolean,
    readonly path: Condition,
  ) {}

  /** Its Ruby has no place in a finding: all is blamed on the call. */
  moveTo(): void {}

  readInstanceVariable(): Value {
    throw new GiveUp();
  }

  answer(run: Run, message: Message): Computed {
    const { name, values } = message;
    if (this.isLegacy) return answerAsScope(run, message);
    if (name === 'closure_scope') throw new GiveUp();
    const called = name === 'call_function' ? nameIn(values[0]) : undefined;
    return called === undefined ? UNSURE : callFunction(run, message, called, values.slice(1));
  }

  refuse(run: Run, _at: RubyNode, { message }: Refusal): void {
    this.raise(run, message);
  }

  raise({ frame }: Run, message: Value): never {
    if (frame.path === this.path && typeof message === 'string') this.raised = new Raised(message);
    throw new GiveUp();
  }
}

/** Undefined where that is not certain. */
function takes({ parameters, block }: Overload, values: readonly Value[]): boolean | undefined {
  const last = parameters.at(-1);
  const isCounted =
    values.length >= parameters.filter(({ required }) => required).length &&
    (last?.repeated || values.length <= parameters.length);
  if (!isCounted || block === 'required') return false;
  const verdicts = values.map((value, index) => fits((parameters[index] ?? last!).type, typeOf(value)));
  return verdicts.includes('never') ? false : verdicts.includes('maybe') ? undefined : true;
}

/** Puppet takes the first `dispatch` that fits. Without any, the method has the function's name. */
function dispatch(run: Run, { definition }: Plugin, signature: FunctionSignature, values: readonly Value[]): Value {
  const dispatches = statementsOf(definition).filter((node) => isCallOf(node, /^dispatch$/));
  const verdicts = signature.overloads.map((overload) => takes(overload, values));
  const index = verdicts.findIndex((verdict) => verdict !== false);
  const chosen: RubyCall | undefined = dispatches[index];
  const method = run.methods.get(
    (chosen ? literalOf(firstArgumentOf(chosen)) : signature.name.split('::').at(-1)) ?? '',
  );
  const injected = statementsOf(chosen).filter((node) => isCallOf(node, /^(?:scope|cache|\w*compiler)_param$/));
  if (!verdicts[index] || !method || injected.some(({ name }) => name !== 'scope_param')) throw new GiveUp();
  return callMethod(
    run,
    method,
    [...injected.map(() => scopeOf(run)), ...values.map((value) => own(run, value))],
    method,
  );
}

function callLegacy(run: Run, { definition }: Plugin, values: readonly Value[]): Value {
  if (definition.block?.type !== 'Block') throw new GiveUp();
  const result = blockOf(run, definition.block, true).call(own(run, new List(values.map((value) => value ?? ''))));
  const type = argumentsOf(definition).options.get('type');
  return literalOf(type?.value) === 'rvalue' ? result : undefined;
}

/** UNSURE unless all that it does is known. */
export function runRubyFunction(
  frame: Frame,
  plugin: Plugin,
  signature: FunctionSignature,
  values: readonly Value[],
): Computed | Raised {
  const isLegacy = plugin.definition.name === 'newfunction';
  const host = new FunctionHost(isLegacy, frame.path);
  const result = interpret(frame, host, plugin.program, (run) => {
    load(run, plugin);
    const value = isLegacy ? callLegacy(run, plugin, values) : dispatch(run, plugin, signature, values);
    return isLegacy && value instanceof RubySymbol && value.name === 'undef' ? undefined : exported(run, value);
  });
  return result === UNSURE ? (host.raised ?? result) : frame.madeFrom(values, result);
}
