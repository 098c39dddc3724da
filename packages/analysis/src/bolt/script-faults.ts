// Holds a task's metadata to what its scripts read.
import type { Range } from '@pplint/grammar';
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
import { givenField, type Task } from '@pplint/project/bolt';
import { didYouMean } from '../suggest.ts';
import type { BoltFault } from './model.ts';
import { readsOfScript, type ScriptRead } from './script-reads.ts';

interface Implementation {
  readonly path: string;
  /** Where the metadata sets its input method. */
  readonly method: DataNode | undefined;
}

const GIVEN_BY: Readonly<Record<string, readonly ScriptRead['from'][]>> = {
  both: ['environment', 'stdin'],
  environment: ['environment'],
  stdin: ['stdin'],
  powershell: ['powershell'],
};
const WAYS = { environment: 'from PT_ variables', stdin: 'from standard input', powershell: 'as named arguments' };

const rootOf = ({ metadata }: Task): DataNode | undefined => metadata?.data.root;

export function implementationsOf(task: Task): Implementation[] {
  const root = rootOf(task);
  const method = givenField(root, 'input_method');
  const listed = fieldOf(root, 'implementations');
  if (!listed) return task.scripts.map((path) => ({ path, method }));
  return itemsOf(listed).flatMap((item) => {
    const name = stringOf(fieldOf(item, 'name'));
    if (name === undefined || name.includes('/')) return [];
    return { path: joinPath(parentOf(task.metadata!.path), name), method: givenField(item, 'input_method') ?? method };
  });
}

/** A script that several tasks share reads the parameters of them all. In lower case, as Windows takes either. */
function parametersOfOthers({ bolt }: Project, task: Task, script: string): Set<string> {
  const others = bolt.taskFilesIn(parentOf(script)).flatMap((path) => {
    const name = bolt.nameAt(path);
    const found = name === undefined || name === task.name ? undefined : bolt.findTask(name);
    return found?.status === 'found' ? found.value : [];
  });
  const sharing = others.filter((other) => implementationsOf(other).some(({ path }) => path === script));
  return new Set(sharing.flatMap((other) => [...entriesOf(fieldOf(rootOf(other), 'parameters')).keys()]));
}

function* faultsOf(project: Project, task: Task, { path, method }: Implementation): Generator<BoltFault> {
  const script = baseName(path);
  const isPowerShell = /\.ps1$/i.test(script);
  const reads = readsOfScript(project.text(path)?.text ?? '', isPowerShell);
  const fault = (at: Range, { start, end }: Range, message: string, help: string): BoltFault => ({
    at,
    message,
    help,
    related: [{ at: { path, start, end }, message: 'read here' }],
    isRefused: false,
  });

  const methodName = stringOf(method) ?? (isPowerShell ? 'powershell' : 'both');
  const given = Object.hasOwn(GIVEN_BY, methodName) ? GIVEN_BY[methodName]! : undefined;
  const [first] = reads;
  if (first && given && !reads.some(({ from }) => given.includes(from))) {
    const message = `${script} takes its parameters ${WAYS[first.from]}, and the input method is ${methodName}`;
    yield fault(method ?? { start: 0, end: 0 }, first, message, `set "input_method" to "${first.from}"`);
  }

  const parameters = entriesOf(rootOf(task)).get('parameters');
  if (parameters?.value.kind !== 'map') return;
  const declared = [...parameters.value.entries.keys()];
  const seen = new Set(declared);
  for (const read of reads) {
    const name = isPowerShell ? read.name.toLowerCase() : read.name;
    if (name.startsWith('_') || seen.size === seen.add(name).size) continue;
    if (parametersOfOthers(project, task, path).has(name)) continue;
    const meant = didYouMean(name, declared);
    const help = meant ? `did the script mean '${meant}'?` : 'declare it, or Bolt lets no caller give it';
    yield fault(parameters.key, read, `${script} reads '${read.name}', which is not among the parameters`, help);
  }
}

export const scriptFaults = (project: Project, task: Task): BoltFault[] =>
  implementationsOf(task).flatMap((implementation) => [...faultsOf(project, task, implementation)]);
