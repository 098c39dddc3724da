import { Inputs, MemoryHost, Workspace } from '@pplint/project';
import { Analysis } from '../analysis.ts';

/** A control repo in memory. A string is its `manifests/site.pp`; `file` is the last one given. */
export function open(example) {
  const files = typeof example === 'string' ? { 'manifests/site.pp': example } : example;
  const texts = Object.fromEntries(Object.entries(files).map(([path, text]) => [`/repo/${path}`, text]));
  const host = new MemoryHost({ '/repo/environment.conf': 'modulepath = modules\n', ...texts });
  const project = new Workspace(new Inputs(host)).projectOf('/repo');
  return { host, project, analysis: new Analysis(project), file: project.source(Object.keys(texts).at(-1)) };
}
