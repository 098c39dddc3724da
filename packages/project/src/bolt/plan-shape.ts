// A YAML plan, as Bolt 3 and 4 read it.
import type { DataEntry, DataNode } from '../yaml/model.ts';
import { entriesOf } from '../yaml/nodes.ts';
import { flag, list, map, orNull, type Shape, text } from './shape.ts';

interface Step {
  readonly shape: Shape;
  /** The function that Bolt calls. */
  readonly calls: string | undefined;
  /** The keys whose values are its arguments, in order. */
  readonly passes: readonly string[];
}

const KEYS = {
  name: text('The variable that holds the result in later steps.'),
  description: { doc: 'What Bolt prints for the step.' },
  targets: { doc: 'Where the step runs: names, groups, or a variable that holds them.' },
  destination: { doc: 'Where the copy goes.' },
  parameters: map('The values of its parameters, by name.', { others: {} }),
  arguments: orNull(list('What the script is given on its command line.')),
  pwsh_params: orNull(map('The named parameters of a PowerShell script.', { others: {} })),
  catch_errors: { doc: 'The plan goes on if the step fails.' },
  env_vars: { doc: 'Environment variables, by name.', kinds: ['map', 'string'], others: {} },
  noop: { doc: 'It only reports what it would change.' },
  run_as: { doc: 'The user to run as.' },
} satisfies Record<string, Shape>;

/** Bolt passes these on with a `_` in front. */
export const METAPARAMETER_KEYS: readonly string[] = ['catch_errors', 'env_vars', 'noop', 'run_as'];

const RESOURCE: Shape = {
  kinds: ['map'],
  keys: {
    type: { doc: 'The resource type.' },
    title: { doc: 'The title of the resource.' },
    parameters: { doc: 'Its attributes, by name.', others: {} },
  },
  others: {},
};

const ACTIONS = {
  task: { doc: 'Runs a task.', names: 'task' },
  plan: { doc: 'Runs another plan.', names: 'plan' },
  command: { doc: 'Runs a command.' },
  script: { doc: 'Runs a script of a module.', names: 'boltFile' },
  upload: { doc: 'Copies a file or folder to the targets.', names: 'boltFile' },
  download: { doc: 'Copies a file or folder from the targets.' },
  resources: list('Applies these resources, in order.', { items: RESOURCE }),
  eval: { doc: 'Works out a value.' },
  message: { doc: 'Prints a message.' },
  verbose: { doc: 'Prints a message when Bolt runs with `--verbose`.' },
} satisfies Record<string, Shape>;

type Key = keyof typeof KEYS;

function step(action: keyof typeof ACTIONS, calls: string | undefined, needs: Key[], takes: Key[]): [string, Step] {
  const names = [...needs, ...takes, 'name', 'description', 'targets'] as const;
  const keys = { [action]: ACTIONS[action], ...Object.fromEntries(names.map((name) => [name, KEYS[name]])) };
  const described = needs.length > 0 ? [...needs, 'description'] : [];
  const passes = action === 'resources' ? needs : [action, ...(action === 'plan' ? ['targets'] : described)];
  return [action, { calls, passes, shape: { keys, required: [action, ...needs], isClosed: true } }];
}

export const STEPS: Readonly<Record<string, Step>> = Object.fromEntries([
  step('task', 'run_task', ['targets'], ['parameters', 'catch_errors', 'noop', 'run_as']),
  step('plan', 'run_plan', [], ['parameters', 'catch_errors', 'run_as']),
  step('command', 'run_command', ['targets'], ['catch_errors', 'env_vars', 'run_as']),
  step('script', 'run_script', ['targets'], ['arguments', 'pwsh_params', 'catch_errors', 'env_vars', 'run_as']),
  step('upload', 'upload_file', ['destination', 'targets'], ['catch_errors', 'run_as']),
  step('download', 'download_file', ['destination', 'targets'], ['catch_errors', 'run_as']),
  step('resources', undefined, ['targets'], ['catch_errors', 'noop', 'run_as']),
  step('eval', undefined, [], []),
  step('message', 'out::message', [], []),
  step('verbose', 'out::verbose', [], []),
]);

/** The keys that say what a step does. It must have just one. */
export const actionsOf = (node: DataNode): DataEntry[] =>
  [...entriesOf(node).values()].filter(({ name }) => Object.hasOwn(STEPS, name));

const STEP: Shape = {
  kinds: ['map'],
  keys: { ...ACTIONS, name: KEYS.name, description: KEYS.description, targets: KEYS.targets },
  others: {},
  refine(node) {
    const [action, another] = actionsOf(node);
    return action && !another ? STEPS[action.name]!.shape : undefined;
  },
};

const PARAMETER: Shape = {
  kinds: ['map', 'null'],
  isClosed: true,
  keys: {
    type: orNull(text('A Puppet data type.', { names: 'dataType' })),
    default: { doc: 'The value where the caller gives none. It is not evaluated.' },
    description: { doc: 'What the parameter is for.' },
  },
};

export const PLAN: Shape = {
  kinds: ['map'],
  isClosed: true,
  required: ['steps'],
  keys: {
    description: { doc: 'What the plan does.' },
    parameters: map('What the plan takes, by name.', { others: PARAMETER }),
    steps: list('What the plan runs, in order.', { items: STEP }),
    return: { doc: 'The result of the plan.' },
    private: orNull(flag('It is left out of lists of plans.')),
    version: { doc: 'Bolt does not use it.' },
  },
};
