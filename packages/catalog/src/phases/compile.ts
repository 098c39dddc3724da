import { types } from '@pplint/analysis';
import type { EncNode } from '@pplint/project';
import { BUDGETS, StepsSpent } from '../budgets.ts';
import { fromNode } from '../data/values.ts';
import { NO_SETTINGS, UNKNOWN_SETTINGS } from '../declare/attributes.ts';
import { evaluateQueue } from '../declare/bodies.ts';
import { classState, declareClass, evaluateClass } from '../declare/classes.ts';
import { runCollectors } from '../declare/collectors.ts';
import { finishOverrides } from '../declare/overrides.ts';
import type { Attribute } from '../declare/resource.ts';
import { addResource } from '../declare/resources.ts';
import type { Evaluation } from '../evaluation.ts';
import { evaluateAll } from '../expressions/evaluate.ts';
import { ALWAYS, NEVER } from '../logic/conditions.ts';
import { Container } from '../scope.ts';
import { Unknown } from '../values/value.ts';

function setEncVariables(run: Evaluation, { parameters, path }: EncNode): void {
  for (const [name, { key, value: node }] of parameters) {
    const value = fromNode(node, path);
    run.top.variables.set(name, { value, when: ALWAYS, path, range: key });
    run.hieraHits.push({ key: '', value, node, path });
  }
}

/** Those with parameters come first, and all are evaluated later, among the defined types. */
function declareEncClasses(run: Evaluation, { classes, path }: EncNode): void {
  const hasParameters = ({ parameters }: (typeof classes)[number]): boolean => (parameters?.size ?? 0) > 0;
  for (const listed of [...classes.filter(hasParameters), ...classes.filter((it) => !hasParameters(it))]) {
    const attributes = new Map<string, Attribute>();
    for (const [name, { key, value }] of listed.parameters ?? []) {
      const places = { path, nameRange: key, valueRange: value };
      attributes.set(name, { ...places, value: fromNode(value, path), when: ALWAYS, setBy: run.top, how: '=>' });
    }
    const at = { path, start: listed.start, end: listed.end };
    const settings = attributes.size > 0 ? { attributes, isOpen: false } : undefined;
    const state = declareClass(run, listed.name, settings ? 'declare' : 'include', ALWAYS, at, settings);
    run.queue.push(...state.resources);
  }
}

function evaluateSite(run: Evaluation): void {
  const { block, enc } = run.start;
  if (enc) setEncVariables(run, enc);
  for (const path of run.start.manifests ?? run.project.mainManifestGroups()[0] ?? []) {
    const file = run.project.source(path);
    if (!file || file.recovered) run.gap('syntax', 'the main manifest', ALWAYS, { path, start: 0, end: 0 });
    else run.enter(run.top, file, () => evaluateAll(run, file.tree.statements));
  }
  if (block && !block.file.recovered && run.path !== NEVER) {
    const { start, end } = block.node.keyword;
    const definedAt = { path: block.file.path, start, end };
    const details = { name: '', when: ALWAYS, resource: undefined, inherits: undefined, definedAt };
    run.scope = run.within = new Container({ ...details, kind: 'node', parent: run.top });
    run.enter(run.scope, block.file, () => evaluateAll(run, block.node.body.statements));
  }
  if (enc && run.path !== NEVER) declareEncClasses(run, enc);
}

function declareEntry(run: Evaluation): void {
  const { entryPoint, isAlone } = run.start;
  const { kind, name } = entryPoint;
  const type = kind === 'define' ? run.definitions.findType(name) : undefined;
  const at = (type?.define ?? classState(run, name).body)?.signature.location;
  if (!at || run.path === NEVER) return;
  if (isAlone) run.code = /^\w+$|^profiles?::/.test(name) && !type ? BUDGETS.aloneCode : BUDGETS.partCode;
  if (type) {
    const title = new Unknown('$title', types.string());
    addResource(run, { type, title, when: ALWAYS, form: 'regular', settings: UNKNOWN_SETTINGS, at });
  } else {
    evaluateClass(run, declareClass(run, name, 'include', ALWAYS, at, isAlone ? UNKNOWN_SETTINGS : undefined));
  }
}

/** Every catalog has these. */
function declareBuiltIns(run: Evaluation): void {
  const at = { path: run.start.entryPoint.path, start: 0, end: 0 };
  const type = run.definitions.findType('stage');
  addResource(run, { type, title: 'main', when: ALWAYS, form: 'regular', settings: NO_SETTINGS, at });
  for (const name of ['main', 'settings']) run.table.slot('class', name).when = ALWAYS;
}

function withinSteps(run: Evaluation, compute: () => void): boolean {
  try {
    compute();
    return true;
  } catch (error) {
    if (!(error instanceof StepsSpent)) throw error;
    run.gap('budget', 'steps', ALWAYS, null);
    return false;
  }
}

/** The main manifest, the node and the ENC's list, with all classes that they declare. False if it ran out of steps. */
export function compileClasses(run: Evaluation): boolean {
  const { entryPoint, isAlone, hasUnknownCallers } = run.start;
  return withinSteps(run, () => {
    declareBuiltIns(run);
    if (hasUnknownCallers) run.gap('callers', entryPoint.name, ALWAYS, null);
    if (!isAlone) evaluateSite(run);
    if (entryPoint.kind !== 'node') declareEntry(run);
  });
}

/** Evaluates in Puppet's order: classes first, then collectors and defines in turn. */
export function compile(run: Evaluation): void {
  const { shared } = run;
  if (shared) run.gap('budget', 'fullNodes', ALWAYS, null);
  run.isFinished =
    compileClasses(run) &&
    withinSteps(run, () => {
      if (shared) {
        run.queue = run.queue.filter(({ type, declaredBy }) => !type.define || !shared.has(declaredBy.name));
        run.code = BUDGETS.nodeCode;
      }
      while (run.alive !== NEVER) {
        runCollectors(run);
        if (!evaluateQueue(run, (name) => evaluateClass(run, classState(run, name)))) break;
      }
      finishOverrides(run);
    });
  run.steps = Infinity;
  run.path = ALWAYS;
}
