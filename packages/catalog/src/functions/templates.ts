import { argumentsOf, type PuppetType, types } from '@pplint/analysis';
import type { Location, Resolution } from '@pplint/project';
import { spread } from '../body/attributes.ts';
import { resolveName } from '../body/computed-names.ts';
import type { Frame } from '../body/frame.ts';
import { type Arguments, bindParameters } from '../body/parameters.ts';
import { BUDGETS } from '../budgets.ts';
import { useFirstFile } from '../first-file.ts';
import { type Condition, NEVER } from '../logic/condition.ts';
import { branches, expand, itemsOf } from '../values/choices.ts';
import { type Attributes, NO_SETTINGS, placeOf, type Settings } from '../values/settings.ts';
import { flatten, List, type Option, Text, Unknown, type Value } from '../values/value.ts';
import { argumentAt, type Call, type Model, type Models } from './call.ts';

/** The names that a value can be, as far as they are known. */
function namesIn(frame: Frame, value: Value): Option<string>[] {
  return itemsOf(frame, value).flatMap(({ when, value: name }) => {
    if (typeof name === 'string') return [{ when, value: name }];
    // A caller need not use every value of an Enum.
    const isByFact = name instanceof Text && name.parts.every((part) => typeof part === 'string' || isOfFact(part));
    return isByFact ? resolveName(frame, name, when).names : [];
  });
}

const isOfFact = (part: Value): boolean => part instanceof Unknown && (part.fact ?? part.source) !== undefined;

/** Literal arguments are blamed one by one. */
function templateArguments(frame: Frame, call: Call): Settings {
  if (call.values[1] === undefined) return NO_SETTINGS;
  const attributes: Attributes = new Map();
  const settings = spread(frame, call.values[1], argumentAt(frame, call, 1), attributes);
  const hash = argumentsOf(call.node)[1];
  for (const { key, value } of hash?.type === 'Hash' ? hash.entries : []) {
    const name = key.type === 'String' || key.type === 'Name' ? key.value : '';
    const attribute = attributes.get(name);
    if (attribute) attributes.set(name, { ...attribute, nameRange: key, valueRange: value });
  }
  return settings;
}

function renderEpp(frame: Frame, name: string, when: Condition, call: Call, at: Location): void {
  const found = frame.analysis.signature({ kind: 'template', name });
  if (found.status === 'missing') frame.suspect(at, { kind: 'missingTemplate', name }, when);
  if (found.status !== 'found') return;
  const signature = found.value;
  const { file } = signature.source!;
  frame.usage.templates.push(file.path);
  const isRecursive = frame.stack.some((outer) => outer.name === file.path);
  if (file.recovered || isRecursive || frame.stack.length > BUDGETS.nesting) return;
  const settings = templateArguments(frame, call);
  const { attributes, isOpen } = settings;
  const list = file.tree.parameters;
  frame.enter(file.path, file, when, () => {
    if (list) {
      const placeOfArgument: Arguments['placeOf'] = (argument) => {
        const attribute = argument && attributes.get(argument.name)!;
        return attribute ? placeOf(attribute, attribute[argument.part]) : at;
      };
      bindParameters(frame, {
        signature,
        parameters: frame.definitions.parametersOf(list),
        settings,
        placeOf: placeOfArgument,
      });
    } else {
      for (const [key, { value }] of attributes) frame.bind(key, value, file.tree);
    }
    if (list || !isOpen) frame.evaluateAll(file.tree.statements);
  });
}

function readFile(frame: Frame, call: Call): Value {
  for (const { when, value } of expand(frame, new List(call.values))) {
    const names = value instanceof List ? flatten(value.items) : [];
    if (useFirstFile(frame.project, names, frame.usage.files)) continue;
    frame.suspect(
      argumentAt(frame, call, 0),
      { kind: 'missingFile', name: String(names[0]) },
      frame.conditions.and(frame.path, when),
    );
  }
  return frame.unknown(call.name === 'file' ? types.string() : undefined);
}

/** Gives the path of the first name that exists, which depends on the server, or else undef. */
const finder = (find: (frame: Frame, name: string) => Resolution<unknown>['status']): Model => ({
  call: (frame, { values }) =>
    branches(frame, expand(frame, new List(values)), (row) => {
      const names = row instanceof List ? flatten(row.items) : [row];
      const statuses = names.map((name) => (typeof name === 'string' ? find(frame, name) : 'unknown'));
      if (statuses.includes('found')) return frame.unknown(types.string());
      return statuses.includes('unknown') ? frame.unknown(types.union([types.string(), types.undef])) : undefined;
    }),
});

/** The text is not evaluated, so one that may declare something leaves a gap. */
const inline = (type: PuppetType): Model => ({
  takesAnything: true,
  call(frame, { name, values: [text] }) {
    const declares = /<%[^%]*\b(?:function_)?(?:include|contain|create_resources|ensure_resource)\b(?!\?)/;
    if (typeof text === 'string' && declares.test(text)) frame.gap('function', name);
    return frame.unknown(type);
  },
});

export const templateFunctions = (): Models => ({
  template: {
    takesAnything: true,
    call(frame, call) {
      call.values.forEach((value, index) => {
        for (const { when, value: name } of namesIn(frame, value)) {
          const found = frame.project.findTemplate(name);
          if (found.status === 'found') frame.usage.templates.push(found.value);
          if (found.status === 'missing')
            frame.suspect(argumentAt(frame, call, index), { kind: 'missingTemplate', name }, when);
        }
      });
      return frame.unknown(types.string());
    },
  },
  epp: {
    call(frame, call) {
      for (const { when, value } of namesIn(frame, call.values[0])) {
        if (frame.path !== NEVER) renderEpp(frame, value, when, call, argumentAt(frame, call, 0));
      }
      // A Sensitive anywhere in the template makes all of it so.
      return frame.unknown(TEXT_OR_SECRET);
    },
  },
  find_template: finder(({ project }, name) => project.findTemplate(name).status),
  find_file: finder(({ project }, name) => project.findFile(name).status),
  module_directory: finder(({ project }, name) => (project.module(name) ? 'found' : project.findClass(name).status)),
  file: { call: readFile },
  binary_file: { call: readFile },
  inline_template: inline(types.string()),
  inline_epp: inline(TEXT_OR_SECRET),
});

const TEXT_OR_SECRET = types.union([types.string(), types.sensitive(types.string())]);
