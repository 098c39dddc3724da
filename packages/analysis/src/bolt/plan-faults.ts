// What keeps Bolt from loading a YAML plan, beyond its shape.
import { listed } from '@pplint/base/wording';
import { baseName, type DataNode, entriesOf, fieldOf, itemsOf, type Project, stringOf } from '@pplint/project';
import { actionsOf, type BoltSource, SHAPES, STEPS } from '@pplint/project/bolt';
import type { BoltFault } from './model.ts';
import { headOf, shapeFaults, slipAmong } from './shape-faults.ts';

const VARIABLE_NAME = /^[a-z_][a-z0-9_]*$/;
const TOP = { start: 0, end: 0 };

function* nameFaults(root: DataNode, steps: readonly DataNode[]): Generator<BoltFault> {
  const parameters = Array.from(entriesOf(fieldOf(root, 'parameters')).values(), ({ key }) => key);
  const taken = new Set<string>();
  for (const at of [...parameters, ...steps.flatMap((step) => fieldOf(step, 'name') ?? [])]) {
    const name = stringOf(at);
    if (name === undefined) continue;
    if (!VARIABLE_NAME.test(name)) {
      const help = 'use lower-case letters, digits and _; other words go in its description';
      yield { at, message: `'${name}' cannot be the name of a variable`, help, isRefused: true };
    } else if (taken.has(name)) {
      yield { at, message: `a parameter or an earlier step has the name '${name}' already`, isRefused: true };
    }
    taken.add(name);
  }
}

function actionFault(step: DataNode): BoltFault | undefined {
  const [action, another] = actionsOf(step);
  if (another) {
    const message = `a step does one thing, and this has both '${action!.name}' and '${another.name}'`;
    return { at: another.key, message, help: 'begin each step with a -', isRefused: true };
  }
  if (action || step.kind !== 'map') return undefined;
  const actions = Object.keys(STEPS);
  const slipped = [...step.entries.values()].find(({ name }) => slipAmong(name, actions));
  return {
    at: slipped?.key ?? headOf(step),
    message: 'the step does not say what it does',
    help: `give it one of ${listed(actions)}`,
    slip: slipped && slipAmong(slipped.name, actions),
    isRefused: true,
  };
}

function resourceFault(resource: DataNode): BoltFault | undefined {
  const names = [...entriesOf(resource).keys()].filter((name) => name !== 'parameters');
  const isLong = names.includes('type') || names.includes('title');
  if (resource.kind !== 'map' || (isLong ? names.includes('type') && names.includes('title') : names.length === 1))
    return undefined;
  return {
    at: headOf(resource),
    message: isLong ? "a resource needs both 'type' and 'title'" : 'a resource needs one type, with its title',
    help: isLong ? undefined : "write it as 'package: nginx', with its attributes below 'parameters'",
    isRefused: true,
  };
}

function* stepFaults(step: DataNode): Generator<BoltFault> {
  const resources = fieldOf(step, 'resources');
  const faults = [actionFault(step), ...(resources?.kind === 'list' ? resources.items.map(resourceFault) : [])];
  yield* faults.filter((fault) => fault !== undefined);
  for (const { name, key } of entriesOf(fieldOf(step, 'parameters')).values()) {
    if (!name.startsWith('_') || !fieldOf(step, name.slice(1))) continue;
    yield { at: key, message: `the step has both '${name.slice(1)}' and '${name}'`, isRefused: true };
  }
}

export function* planFaults(project: Project, { path, data: { root } }: BoltSource): Generator<BoltFault> {
  const twin = path.replace(/yaml$/, 'pp');
  if (project.inputs.kind(twin))
    yield { at: TOP, message: `${baseName(twin)} is the same plan, so Bolt loads neither`, isRefused: true };
  const keys = [...entriesOf(root).keys()];
  if (!root || !keys.some((key) => key === 'parameters' || slipAmong(key, ['steps']) || key === 'steps')) {
    const help = "give it 'steps', or move it out of plans/";
    // Nobody may mean to run it.
    return yield { at: TOP, message: 'Bolt takes this file for a plan, and it is none', help, isRefused: false };
  }
  const steps = itemsOf(fieldOf(root, 'steps'));
  yield* shapeFaults(root, SHAPES.yamlPlan, 'a plan');
  yield* nameFaults(root, steps);
  if (fieldOf(root, 'steps')?.kind === 'list') for (const step of steps) yield* stepFaults(step);
}
