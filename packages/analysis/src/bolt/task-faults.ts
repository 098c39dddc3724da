// What keeps Bolt from loading a task, beyond the shape of its metadata.
import { listed } from '@pplint/base/wording';
import {
  baseName,
  type DataNode,
  entriesOf,
  fieldOf,
  itemsOf,
  joinPath,
  parentOf,
  type Project,
  stringOf,
} from '@pplint/project';
import { type Bolt, type BoltSource, SHAPES, sharedFilesOf, type Task } from '@pplint/project/bolt';
import type { BoltFault } from './model.ts';
import { shapeFaults, slipAmong } from './shape-faults.ts';

const PARAMETER_NAME = /^[a-z][a-z0-9_]*$/;
const SHARED_FOLDERS = ['files', 'lib', 'scripts', 'tasks'];
const TOP = { start: 0, end: 0 };

function* parameterFaults(root: DataNode | undefined): Generator<BoltFault> {
  for (const { name, key, value } of entriesOf(fieldOf(root, 'parameters')).values()) {
    if (!PARAMETER_NAME.test(name)) {
      const help = 'use lower-case letters, digits and _, and begin with a letter';
      yield { at: key, message: `'${name}' cannot be the name of a parameter`, help, isRefused: true };
    }
    const type = fieldOf(value, 'type');
    if (!/^\s*(?:Optional\[\s*)?Sensitive\b/.test(stringOf(type) ?? '')) continue;
    const help = 'give the plain type, and add "sensitive": true';
    yield { at: type!, message: 'Bolt passes no Sensitive to a task, so no value fits', help, isRefused: false };
  }
}

function* implementationFaults(bolt: Bolt, folder: string, implementations: DataNode): Generator<BoltFault> {
  const scripts = bolt
    .taskFilesIn(folder)
    .map(baseName)
    .filter((name) => !name.endsWith('.json'));
  if (implementations.kind !== 'list') return;
  if (implementations.items.length === 0)
    yield { at: implementations, message: 'the task has no implementation', isRefused: true };
  for (const item of itemsOf(implementations)) {
    const at = fieldOf(item, 'name');
    const name = stringOf(at);
    if (name === undefined || scripts.includes(name)) continue;
    const { status } = bolt.findPath(joinPath(folder, name));
    if (status === 'missing')
      yield { at: at!, message: `tasks/${name} does not exist`, slip: slipAmong(name, scripts), isRefused: true };
    if (status !== 'found') continue;
    const help = 'a script must lie right in tasks/';
    yield { at: at!, message: `Bolt does not take tasks/${name} for a script`, help, isRefused: true };
  }
}

function ownScriptFault(bolt: Bolt, { path, data }: BoltSource, { scripts }: Task): BoltFault | undefined {
  if (scripts.length > 1) {
    const message = `Bolt cannot choose between ${listed(scripts.map(baseName), 'and')}`;
    return { at: TOP, message, help: 'list them under "implementations"', isRefused: true };
  }
  const stem = path.slice(0, -'.json'.length);
  // A compiled task is built for the release, and kept out of git.
  const mayBeBuilt = [stem, `${stem}.exe`].some((built) => bolt.findPath(built).status === 'unknown');
  if (scripts.length === 1 || mayBeBuilt) return undefined;
  const help = `add one such as ${baseName(stem)}.sh, or list others under "implementations"`;
  return { at: TOP, message: 'the task has no script', help, isRefused: isMetadata(data.root) };
}

/** Scripts keep JSON of their own beside them, which nobody runs as a task. */
const isMetadata = (root: DataNode | undefined): boolean =>
  ['parameters', 'description', 'input_method', 'implementations'].some((key) => fieldOf(root, key));

function sharedFileFault(project: Project, at: DataNode, name: string): BoltFault | undefined {
  const refusal = (message: string, help?: string): BoltFault => ({ at, message, help, isRefused: true });
  const [moduleName = '', folder = '', ...rest] = name.split('/');
  if (!SHARED_FOLDERS.includes(folder))
    return refusal(`'${name}' is not in a module's ${listed(SHARED_FOLDERS)}`, "name it as 'MODULE/files/NAME'");
  if (rest.some((part) => part === '.' || part === '..'))
    return refusal('the path of a file cannot have . or .. in it');
  const module = project.bolt.module(moduleName);
  const found = module && project.bolt.findPath([module.directory, folder, ...rest].filter(Boolean).join('/'));
  if (found?.status === 'missing') {
    const known = project.filesBelow(joinPath(module!.directory, folder));
    const names = known.map((path) => moduleName + path.slice(module!.directory.length));
    return { ...refusal(`'${name}' does not exist`), slip: slipAmong(name, names) };
  }
  const isFolder = found?.status === 'found' && project.inputs.kind(found.value) === 'directory';
  if (found?.status !== 'found' || isFolder === name.endsWith('/')) return undefined;
  return refusal(
    isFolder ? `'${name}' is a folder, so it must end in /` : `'${name}' is a file, so it cannot end in /`,
  );
}

export function* taskFaults(project: Project, file: BoltSource, task: Task): Generator<BoltFault> {
  const { root } = file.data;
  const implementations = fieldOf(root, 'implementations');
  const ofScript = implementations ? undefined : ownScriptFault(project.bolt, file, task);
  if (ofScript) yield ofScript;
  if (task.scripts.length === 0 && !isMetadata(root)) return;

  if (root) yield* shapeFaults(root, SHAPES.task, "a task's metadata");
  else if (file.text !== '') yield { at: TOP, message: 'the metadata is blank', help: 'write {}', isRefused: true };
  yield* parameterFaults(root);
  if (implementations) yield* implementationFaults(project.bolt, parentOf(file.path), implementations);
  for (const at of sharedFilesOf(root)) {
    const name = stringOf(at);
    const fault = name === undefined ? undefined : sharedFileFault(project, at, name);
    if (fault) yield fault;
  }
}
