import type { Code } from './code.ts';

const LISTED = ['class', 'resourceType', 'function', 'dataType'] as const;

/** Reads, in small steps, what the first completion would otherwise have to wait for. */
export function* warmUp({ analysis, project }: Code): Generator<void> {
  for (const module of project.modules()) {
    for (const path of project.manifestsOf(module)) yield void project.inputs.read(path);
    for (const kind of LISTED) yield void analysis.names(kind, module.name);
  }
  for (const kind of LISTED) yield void analysis.names(kind);
}
