import type { Analysis } from '@pplint/analysis';
import { type DataNode, joinPath, type Module } from '@pplint/project';
import type { Entry, ModuleReference } from './model.ts';
import { readDefinition } from './read-puppet.ts';
import { readRuby } from './read-ruby.ts';

const field = (node: DataNode | undefined, key: string): DataNode | undefined =>
  node?.kind === 'map' ? node.entries.get(key)?.value : undefined;

function scalar(node: DataNode | undefined, key: string): string | undefined {
  const value = field(node, key);
  return value?.kind === 'scalar' && value.value !== null ? `${value.value}` : undefined;
}

function taskEntry(name: string, root: DataNode | undefined): Entry {
  const declared = field(root, 'parameters');
  return {
    kind: 'task',
    name,
    text: scalar(root, 'description') ?? '',
    tags: [],
    supportsNoop: scalar(root, 'supports_noop') === 'true',
    parameters: Array.from(declared?.kind === 'map' ? declared.entries.values() : [], ({ name: parameter, value }) => ({
      name: parameter,
      type: scalar(value, 'type'),
      text: scalar(value, 'description') ?? '',
    })),
  };
}

/** What a module documents, in Puppet code, Ruby and task metadata. */
export function readModule(analysis: Analysis, module: Module): ModuleReference {
  const { project } = analysis;
  const entries: Entry[] = [];
  const failures: { path: string; message: string }[] = [];
  for (const path of project.manifestsOf(module)) {
    const file = project.source(path);
    const text = project.inputs.read(path);
    const [error] = file?.recovered ? file.errors : [];
    if (typeof text !== 'string') failures.push({ path, message: text.message });
    else if (error) failures.push({ path, message: `line ${file!.lines.lineAt(error.start)}: ${error.message}` });
    else entries.push(...analysis.definitions(file!).flatMap((it) => readDefinition(analysis, module, file!, it)));
  }

  const tasks = joinPath(module.directory, 'tasks');
  for (const { name } of project.inputs.list(tasks).filter((entry) => entry.name.endsWith('.json'))) {
    const path = joinPath(tasks, name);
    const data = project.data(path);
    if (data?.readable) entries.push(taskEntry(name.slice(0, -'.json'.length), data.root));
    else failures.push({ path, message: data?.errors[0]?.message ?? 'it is not JSON' });
  }
  entries.push(...readRuby(project, module));
  return { entries: entries.sort((a, b) => (a.name < b.name ? -1 : a.name > b.name ? 1 : 0)), failures };
}
