import { argumentsOf, type PuppetType, types } from '@pplint/analysis';
import type { Location, Resolution } from '@pplint/project';
import { BUDGETS } from '../budgets.ts';
import { NO_SETTINGS, spread } from '../declare/attributes.ts';
import { resolveName } from '../declare/computed-names.ts';
import { bind, bindParameters } from '../declare/parameters.ts';
import type { Attribute, Settings } from '../declare/resource.ts';
import type { Evaluation } from '../evaluation.ts';
import { evaluateAll } from '../expressions/evaluate.ts';
import { suspect } from '../faults.ts';
import { type Condition, NEVER } from '../logic/conditions.ts';
import { Scope } from '../scope.ts';
import { expand, itemsOf } from '../values/choices.ts';
import { flatten, List, type Option, Text, Unknown, type Value } from '../values/value.ts';
import { argumentAt, type Call, type Model, type Models } from './call.ts';

/** The names that a value can be, as far as they are known. */
function namesIn(run: Evaluation, value: Value): Option<string>[] {
  return itemsOf(run, value).flatMap(({ when, value: name }) => {
    if (typeof name === 'string') return [{ when, value: name }];
    // A caller need not use every value of an Enum.
    const isByFact = name instanceof Text && name.parts.every((part) => typeof part === 'string' || isOfFact(part));
    return isByFact ? resolveName(run, name, when).names : [];
  });
}

const isOfFact = (part: Value): boolean => part instanceof Unknown && (part.fact ?? part.source) !== undefined;

/** Literal arguments are blamed one by one. */
function templateArguments(run: Evaluation, call: Call): Settings {
  if (call.values[1] === undefined) return NO_SETTINGS;
  const settings = spread(run, call.values[1], argumentAt(run, call, 1));
  const hash = argumentsOf(call.node)[1];
  for (const { key, value } of hash?.type === 'Hash' ? hash.entries : []) {
    const name = key.type === 'String' || key.type === 'Name' ? key.value : '';
    const attribute: Attribute | undefined = settings.attributes.get(name);
    if (attribute) settings.attributes.set(name, { ...attribute, nameRange: key, valueRange: value });
  }
  return settings;
}

function renderEpp(run: Evaluation, name: string, when: Condition, call: Call, at: Location): void {
  const found = run.analysis.signature({ kind: 'template', name });
  if (found.status === 'missing') suspect(run, at, { kind: 'missingTemplate', name }, when);
  if (found.status !== 'found') return;
  const signature = found.value;
  const { file } = signature.source!;
  run.templates.add(file.path);
  const isRecursive = run.stack.some((frame) => frame.name === file.path);
  if (file.recovered || isRecursive || run.stack.length > BUDGETS.nesting) return;
  const { attributes, isOpen } = templateArguments(run, call);
  const scope = new Scope(when, run.top, run.top);
  const list = file.tree.parameters;
  run.stack.push({ name: file.path, path: when });
  run.enter(scope, file, () => {
    if (list) {
      const parameters = run.definitions.parametersOf(list);
      bindParameters(run, { signature, parameters, attributes, isOpen, at, caller: run.within });
    } else {
      for (const [key, { value }] of attributes) bind(run, key, value, file.tree);
    }
    if (list || !isOpen) evaluateAll(run, file.tree.statements);
  });
  run.stack.pop();
}

/** Puppet takes the first that exists. */
export function useFirstFile(
  run: Evaluation,
  names: readonly Value[],
  find: (name: string) => Resolution<string>,
): boolean {
  let mayExist = names.length === 0;
  for (const name of names) {
    const found = typeof name === 'string' ? find(name) : undefined;
    mayExist ||= found?.status !== 'missing';
    if (found?.status === 'found') return Boolean(run.files.add(found.value));
  }
  return mayExist;
}

function readFile(run: Evaluation, call: Call): Value {
  for (const { when, value } of expand(run, new List(call.values))) {
    const names = value instanceof List ? flatten(value.items) : [];
    if (useFirstFile(run, names, (name) => run.project.findFile(name))) continue;
    suspect(
      run,
      argumentAt(run, call, 0),
      { kind: 'missingFile', name: String(names[0]) },
      run.conditions.and(run.path, when),
    );
  }
  return run.unknown(call.name === 'file' ? types.string() : undefined);
}

/** Gives the path of the first name that exists, which depends on the server, or else undef. */
const finder = (find: (run: Evaluation, name: string) => Resolution<unknown>['status']): Model => ({
  call: (run, { values }) =>
    run.branches(expand(run, new List(values)), (row) => {
      const names = row instanceof List ? flatten(row.items) : [row];
      const statuses = names.map((name) => (typeof name === 'string' ? find(run, name) : 'unknown'));
      if (statuses.includes('found')) return run.unknown(types.string());
      return statuses.includes('unknown') ? run.unknown(types.union([types.string(), types.undef])) : undefined;
    }),
});

/** The text is not evaluated, so one that may declare something leaves a gap. */
const inline = (type: PuppetType): Model => ({
  takesAnything: true,
  call(run, { name, values: [text] }) {
    const declares = /<%[^%]*\b(?:function_)?(?:include|contain|create_resources|ensure_resource)\b(?!\?)/;
    if (typeof text === 'string' && declares.test(text)) run.gap('function', name);
    return run.unknown(type);
  },
});

export const templateFunctions = (): Models => ({
  template: {
    takesAnything: true,
    call(run, call) {
      call.values.forEach((value, index) => {
        for (const { when, value: name } of namesIn(run, value)) {
          const found = run.project.findTemplate(name);
          if (found.status === 'found') run.templates.add(found.value);
          if (found.status === 'missing')
            suspect(run, argumentAt(run, call, index), { kind: 'missingTemplate', name }, when);
        }
      });
      return run.unknown(types.string());
    },
  },
  epp: {
    call(run, call) {
      for (const { when, value } of namesIn(run, call.values[0])) {
        if (run.path !== NEVER) renderEpp(run, value, when, call, argumentAt(run, call, 0));
      }
      // A Sensitive anywhere in the template makes all of it so.
      return run.unknown(TEXT_OR_SECRET);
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
