// Puppet's scope, as a template or a function sees it.
import { normalName } from '@pplint/grammar/names';
import { joinPath } from '@pplint/project';
import type { Frame } from '../body/frame.ts';
import { isAssigned, readByName } from '../body/variables.ts';
import { not } from '../logic/condition.ts';
import { branches, expand, fromCondition, hasChoice } from '../values/choices.ts';
import { isNot } from '../values/sorts.ts';
import { MAY } from '../values/types.ts';
import { type Computed, List, UNSURE, type Value } from '../values/value.ts';
import { isEqual } from './compare.ts';
import { exported } from './mutation.ts';
import { HostObject, type Message, RubySymbol } from './objects.ts';
import { GiveUp, type Run } from './run.ts';

/** Puppet keeps their old forms only to refuse a call. */
const ONLY_BY_CALL_FUNCTION = new Set(
  `assert_type binary_file break defined dig each epp filter find_file hiera hiera_array hiera_hash hiera_include inline_epp lest
  lookup map match new next reduce regsubst return reverse_each slice split step strftime then type with`.split(/\s+/),
);

export const nameIn = (value: Value): string | undefined =>
  typeof value === 'string' ? value : value instanceof RubySymbol ? value.name : undefined;

/** Calls a function of Puppet's. */
export function callFunction(run: Run, { node, block }: Message, name: string, values: readonly Value[]): Value {
  if (block) throw new GiveUp();
  const { frame, host } = run;
  const given = values.map((value) => exported(run, value));
  const result = frame.interpreter.callByName(frame, normalName(name), given, frame.node);
  host.moveTo(run, node);
  return result;
}

/** `scope.function_NAME` knows only the functions that are written for the older of Puppet's two interfaces. */
function lacksOldForm({ project, analysis }: Frame, name: string): boolean {
  const found = analysis.findFunction(name);
  if (found.status !== 'found') return false;
  const { location } = found.value;
  if (!location) return ONLY_BY_CALL_FUNCTION.has(name);
  const hasOldForm = ({ directory }: { directory: string }): boolean =>
    project.inputs.kind(joinPath(directory, `lib/puppet/parser/functions/${name}.rb`)) !== undefined;
  // A shim of stdlib's, or of another module, is in the new form only from some release on.
  return !project.isThirdParty(location.path) && !project.whyIncomplete() && !project.modules().some(hasOldForm);
}

function callWithArray(run: Run, message: Message, name: string, list: Value): Computed {
  if (list instanceof List) return callFunction(run, message, name, list.items);
  // What it may declare is then not known.
  if (/^(?:include|contain|require|realize|create_resources|ensure_\w+)$/.test(name)) throw new GiveUp();
  return UNSURE;
}

function callInOldForm(run: Run, message: Message, name: string): Computed {
  const { node, values } = message;
  if (lacksOldForm(run.frame, name)) {
    const help = `call it as scope.call_function('${name}', […])`;
    return run.refuse(node, { message: `${name}() cannot be called as \`function_${name}\``, help }, []);
  }
  if (values.length === 1 && !isNot(values[0], MAY.array)) return callWithArray(run, message, name, values[0]);
  const help = `write function_${name}([…])`;
  return run.refuse(node, { message: `\`function_${name}\` takes all its arguments in one Array`, help }, []);
}

/** Applies `read` to each name that the value can be. */
function byName(run: Run, name: Value, read: (name: string) => Value): Computed {
  const { frame } = run;
  if (typeof name === 'string') return /^(?:::)?\w+(?:::\w+)*$/.test(name) ? read(name) : UNSURE;
  if (!hasChoice(name)) return UNSURE;
  return branches(frame, expand(frame, name), (option) => {
    const value = byName(run, option, read);
    return value === UNSURE ? run.unknown() : value;
  });
}

function lookUp(run: Run, name: string): Value {
  const { frame } = run;
  const { start, end } = frame.node;
  // With a place, a variable that is not set is a fault.
  const value = readByName(frame, name, run.rescues > 0 ? undefined : { type: 'Variable', name, start, end });
  frame.trail?.add(value);
  return value;
}

export const hasVariable = (run: Run, name: Value): Computed =>
  byName(run, nameIn(name) ?? name, (each) => fromCondition(not(isEqual(run, readByName(run.frame, each), undefined))));

export function answerAsScope(run: Run, message: Message): Computed {
  const { name, values } = message;
  const [first, second] = values;
  if (name.startsWith('function_')) return callInOldForm(run, message, name.slice('function_'.length));
  switch (name) {
    case '[]':
    case 'lookupvar':
      return byName(run, first, (each) => lookUp(run, each));
    case 'include?':
      return hasVariable(run, first);
    case 'exist?':
      return byName(run, first, (each) => fromCondition(isAssigned(run.frame, each)));
    case 'call_function': {
      const called = nameIn(first);
      if (values.length !== 2)
        return run.refuse(message.node, '`call_function` takes a name, and all the arguments in one Array', []);
      if (called === undefined) throw new GiveUp();
      return callWithArray(run, message, called, typeof second === 'string' ? new List([second]) : second);
    }
    case '[]=':
    case 'setvar':
      throw new GiveUp();
    default:
      return UNSURE;
  }
}

export const scopeOf = (run: Run): HostObject => new HostObject((message) => answerAsScope(run, message));
