// What Bolt refuses or ignores in `bolt-project.yaml`, beyond its shape.
import {
  type DataNode,
  fieldOf,
  itemsOf,
  joinPath,
  parentOf,
  type Project,
  stringOf,
  toAbsolute,
} from '@pplint/project';
import { SHAPES } from '@pplint/project/bolt';
import type { BoltFault } from './model.ts';
import { shapeFaults, slipAmong } from './shape-faults.ts';

/** The modules that hold Bolt's functions. */
const RESERVED_NAMES = ['boltlib', 'ctrl', 'dir', 'file', 'log', 'out', 'prompt', 'system'];
const FORGE_NAME = /^[a-zA-Z0-9]+[-/][a-z][a-z0-9_]*$/;

function nameFault(project: Project, directory: string, root: DataNode | undefined): BoltFault | undefined {
  const at = fieldOf(root, 'name');
  const name = stringOf(at);
  if (!at) {
    // A module keeps its own name, wherever it is installed.
    const has = (entry: string): boolean => project.inputs.kind(joinPath(directory, entry)) !== undefined;
    if (has('metadata.json') || !['tasks', 'plans'].some(has)) return undefined;
    const message = 'the project has no name, so Bolt loads none of its tasks and plans';
    return { at: { start: 0, end: 0 }, message, help: "add the key 'name'", isRefused: false };
  }
  if (name === undefined) return undefined;
  if (RESERVED_NAMES.includes(name))
    return { at, message: `Bolt has a module '${name}' of its own`, help: 'choose another name', isRefused: true };
  const help = 'use lower-case letters, digits and _, and begin with a letter';
  const message = `'${name}' cannot be the name of a project`;
  return /^[a-z][a-z0-9_]*$/.test(name) ? undefined : { at, message, help, isRefused: true };
}

function* moduleFaults(root: DataNode | undefined): Generator<BoltFault> {
  for (const module of itemsOf(fieldOf(root, 'modules'))) {
    const at = fieldOf(module, 'name') ?? module;
    const name = stringOf(at);
    if (name === undefined || fieldOf(module, 'git') || FORGE_NAME.test(name)) continue;
    yield { at, message: `Bolt cannot install '${name}'`, help: "name it as 'owner/name'", isRefused: true };
  }
}

function* pathFaults({ bolt }: Project, directory: string, root: DataNode | undefined): Generator<BoltFault> {
  for (const key of ['hiera-config', 'trusted-external-command']) {
    const at = fieldOf(root, key);
    const written = stringOf(at);
    if (!written || written.startsWith('~') || bolt.findPath(toAbsolute(written, directory)).status !== 'missing')
      continue;
    yield { at: at!, message: `${written} does not exist`, isRefused: true };
  }
}

/** Those without a pattern, and of a module that is here. */
function* listedFaults({ bolt }: Project, root: DataNode | undefined): Generator<BoltFault> {
  for (const kind of ['task', 'plan'] as const) {
    for (const at of itemsOf(fieldOf(root, `${kind}s`))) {
      const [name, module] = /^(\w+)(?:::\w+)*$/.exec(stringOf(at) ?? '') ?? [];
      const known = module && bolt.module(module) ? bolt.names(kind, module) : undefined;
      if (known && !known.includes(name!))
        yield { at, message: `${kind} '${name}' does not exist`, slip: slipAmong(name!, known), isRefused: false };
    }
  }
}

export function* projectFaults(project: Project, path: string, root: DataNode | undefined): Generator<BoltFault> {
  if (root) yield* shapeFaults(root, SHAPES.boltProject, 'a project');
  const ofName = nameFault(project, parentOf(path), root);
  if (ofName) yield ofName;
  yield* moduleFaults(root);
  yield* pathFaults(project, parentOf(path), root);
  yield* listedFaults(project, root);
}
