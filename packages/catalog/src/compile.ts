// Puppet's order: the main manifest, the node and the ENC's classes, then collectors and defined types in turn.
import { types } from '@pplint/analysis';
import type { EncNode } from '@pplint/project';
import { StepsSpent } from './budgets.ts';
import type { Evaluator } from './evaluator.ts';
import { ALWAYS, NEVER } from './logic/condition.ts';
import { fromNode } from './values/data.ts';
import { type Attributes, NO_SETTINGS, Settings, UNKNOWN_SETTINGS } from './values/settings.ts';
import { evaluateClass, evaluateQueue } from './world/bodies.ts';
import { classState, declareClass } from './world/classes.ts';
import { runCollectors } from './world/collectors.ts';
import { Container } from './world/container.ts';
import { finishOverrides } from './world/overrides.ts';
import { addResource } from './world/resources.ts';
import type { World } from './world/world.ts';

/** Those with parameters come first, and all are evaluated later, among the defined types. */
function declareEncClasses(world: World, by: Container, { classes, path }: EncNode): void {
  const hasParameters = ({ parameters }: (typeof classes)[number]): boolean => (parameters?.size ?? 0) > 0;
  for (const listed of [...classes.filter(hasParameters), ...classes.filter((it) => !hasParameters(it))]) {
    const attributes: Attributes = new Map();
    for (const [name, { key, value }] of listed.parameters ?? []) {
      const places = { path, nameRange: key, valueRange: value };
      attributes.set(name, { ...places, value: fromNode(value, path), when: ALWAYS, setBy: '', how: '=>' });
    }
    const at = { path, start: listed.start, end: listed.end };
    const settings = attributes.size > 0 ? new Settings(attributes) : undefined;
    const how = settings ? 'declare' : 'include';
    world.queue.push(
      ...declareClass(world, by, { name: listed.name, how, when: ALWAYS, at, settings, isAtTop: false }).resources,
    );
  }
}

/** Gives the scope in which the node's classes are declared, unless the evaluation always fails before. */
function evaluateSite(world: World, evaluator: Evaluator): Container | undefined {
  const { project } = world;
  const { block, enc, manifests = project.mainManifestGroups()[0] ?? [] } = world.start;
  const files = manifests.flatMap((path) => {
    const file = project.source(path);
    if (file && !file.recovered) return file;
    world.gap('syntax', 'the main manifest', ALWAYS, { path, start: 0, end: 0 });
    return [];
  });
  if (evaluator.runMain(world, files, enc).hasFailed) return undefined;
  if (!block || block.file.recovered) return world.top;
  const { start, end } = block.node.keyword;
  const node = new Container('node', ALWAYS, world.top, { path: block.file.path, start, end });
  return evaluator.runNode(world, node, block).hasFailed ? undefined : node;
}

/** For a class that is evaluated alone: what every node has, if that is known. No node is known to get the class too. */
function evaluateBase(world: World, evaluator: Evaluator): Container {
  if (!world.start.block) return world.top;
  world.hasAssumed = true;
  evaluateSite(world, evaluator);
  return world.top;
}

function declareEntry(world: World, by: Container): void {
  const { kind, name } = world.start.entryPoint;
  const type = kind === 'define' ? world.definitions.findType(name) : undefined;
  const at = (type?.define ?? classState(world, name).body)?.signature.location;
  if (!at) return;
  const common = { when: ALWAYS, at, isAtTop: false };
  if (type) {
    const title = world.universe.symbols.named('$title', types.string());
    addResource(world, by, {
      ...common,
      type,
      title,
      form: 'regular',
      settings: UNKNOWN_SETTINGS,
      examined: undefined,
    });
  } else {
    const settings = world.policy.isAlone ? UNKNOWN_SETTINGS : undefined;
    evaluateClass(world, declareClass(world, by, { ...common, name, how: 'include', settings }), ALWAYS);
  }
}

/** Every catalog has these. */
function declareBuiltIns(world: World): void {
  const at = { path: world.start.entryPoint.path, start: 0, end: 0 };
  const type = world.definitions.findType('stage');
  addResource(world, world.top, {
    type,
    title: 'main',
    when: ALWAYS,
    form: 'regular',
    settings: NO_SETTINGS,
    at,
    isAtTop: true,
    examined: undefined,
  });
  for (const name of ['main', 'settings']) world.table.of('class').slot(name).when = ALWAYS;
}

/** Fills the world, and gives the scope of its node. */
export function compile(world: World, evaluator: Evaluator): Container {
  const { entryPoint, enc, hasUnknownCallers } = world.start;
  let scope: Container | undefined;
  try {
    declareBuiltIns(world);
    if (hasUnknownCallers) world.gap('callers', entryPoint.name, ALWAYS, undefined);
    scope = world.policy.isAlone ? evaluateBase(world, evaluator) : evaluateSite(world, evaluator);
    if (scope && enc) declareEncClasses(world, scope, enc);
    // A role that is a list in Hiera gets its classes from the main manifest.
    const isDeclared = entryPoint.kind === 'role' ? world.start.role !== undefined : entryPoint.kind !== 'node';
    if (scope && isDeclared) declareEntry(world, scope);
    while (world.alive !== NEVER) {
      const isUnsettled = runCollectors(world);
      if (!evaluateQueue(world) && !isUnsettled) break;
    }
    finishOverrides(world);
    world.isFinished = true;
  } catch (error) {
    if (!(error instanceof StepsSpent)) throw error;
    world.gap('budget', 'steps', ALWAYS, undefined);
  }
  world.steps = Infinity;
  for (const cell of world.cells) world.project.inputs.use(cell);
  return scope ?? world.top;
}
