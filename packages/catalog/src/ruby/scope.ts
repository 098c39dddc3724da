// Puppet's scope, as a template or a function sees it.
import { normalName } from '@pplint/grammar/names';
import { joinPath, type Module } from '@pplint/project';
import type { Frame } from '../body/frame.ts';
import { isAssigned, readByName } from '../body/variables.ts';
import { not } from '../logic/condition.ts';
import { branches, expand, fromCondition, hasChoice } from '../values/choices.ts';
import { isNot } from '../values/sorts.ts';
import { MAY } from '../values/types.ts';
import { type Computed, List, UNSURE, type Value } from '../values/value.ts';
import { isEqual } from './compare.ts';
import { borrow, exported } from './mutation.ts';
import { HostObject, type Message, RubySymbol } from './objects.ts';
import { GiveUp, type Run } from './run.ts';

/** Those of Puppet's own functions that can still be called in the older way. */
const HAS_OLD_FORM = new Set(
  `alert contain create_resources crit debug digest emerg err fail file fqdn_rand generate include info inline_template md5 notice
  realize require scanf sha1 sha256 shellquote sprintf tag tagged template versioncmp warning`.split(/\s+/),
);

/** Functions that no module has, and that are often mistaken for methods of the scope. */
const ONLY_PUPPETS = /^(?:lookup|hiera\w*|(?:inline_)?(?:template|epp)|versioncmp)$/;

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
  if (HAS_OLD_FORM.has(name) || analysis.findFunction(name).status !== 'found') return false;
  const hasOldForm = ({ directory }: Module): boolean =>
    project.inputs.kind(joinPath(directory, `lib/puppet/parser/functions/${name}.rb`)) !== undefined;
  // Old releases of stdlib have many of the functions that are now Puppet's.
  const mayBeInUnseenModule =
    !ONLY_PUPPETS.test(name) && (project.whyIncomplete() || project.absentModules().length > 0);
  return !mayBeInUnseenModule && !project.modules().some(hasOldForm);
}

const howToCall = (name: string): string => `call the function as scope.call_function('${name}', […])`;

function callWithArray(run: Run, message: Message, name: string, list: Value): Computed {
  if (list instanceof List) return callFunction(run, message, name, list.items);
  // What it may declare is then not known.
  if (/^(?:include|contain|require|realize|create_resources|ensure_\w+)$/.test(name)) throw new GiveUp();
  return UNSURE;
}

function callInOldForm(run: Run, message: Message, name: string): Computed {
  const { node, values } = message;
  if (lacksOldForm(run.frame, name)) {
    return run.refuse(
      node,
      { message: `${name}() cannot be called as \`function_${name}\``, help: howToCall(name) },
      [],
    );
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
  const value = readByName(frame, name, run.guard ? undefined : { type: 'Variable', name, start, end });
  frame.trail?.add(value);
  return run.effects.mutates ? borrow(run, name, () => readByName(frame, name)) : value;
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
      if (!ONLY_PUPPETS.test(name)) return UNSURE;
      return run.refuse(message.node, { message: `the scope has no method \`${name}\``, help: howToCall(name) }, []);
  }
}

export const scopeOf = (run: Run): HostObject => new HostObject((message) => answerAsScope(run, message));
