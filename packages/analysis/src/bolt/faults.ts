import type { Project } from '@pplint/project';
import type { Task } from '@pplint/project/bolt';
import type { BoltFault } from './model.ts';
import { planFaults } from './plan-faults.ts';
import { projectFaults } from './project-faults.ts';
import { loadingFaults } from './shape-faults.ts';
import { taskFaults } from './task-faults.ts';

/** The task that the metadata there describes, unless an earlier module of the same name hides it. */
export function taskAt({ bolt }: Project, path: string): Task | undefined {
  const found = bolt.kindOf(path) === 'task' ? bolt.findTask(bolt.nameAt(path)!) : undefined;
  return found?.status === 'found' && found.value.metadata?.path === path ? found.value : undefined;
}

export function boltFaults(project: Project, path: string): BoltFault[] {
  const kind = project.bolt.kindOf(path);
  const data = kind && project.data(path);
  if (!data?.readable) return [];
  const ofLoading = loadingFaults(data);
  if (data.firstAlias) return ofLoading;
  if (kind === 'boltProject') return [...ofLoading, ...projectFaults(project, path, data.root)];
  const file = project.bolt.source(path)!;
  if (kind === 'yamlPlan') return [...ofLoading, ...planFaults(project, file)];
  const task = taskAt(project, path);
  return task ? [...ofLoading, ...taskFaults(project, file, task)] : [];
}
