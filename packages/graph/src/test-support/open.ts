import { Analysis } from '@pplint/analysis';
import { createCatalogs } from '@pplint/catalog';
import { Inputs, MemoryHost, Workspace } from '@pplint/project';

/** A control repo in memory, at `/repo`, with ENC output in `enc/` if there is any. */
export function open(files: Record<string, string>) {
  const all = Object.entries({ 'environment.conf': 'modulepath = site:modules\n', ...files });
  const inputs = new Inputs(new MemoryHost(Object.fromEntries(all.map(([path, text]) => [`/repo/${path}`, text]))));
  const project = new Workspace(inputs, inputs.kind('/repo/enc') ? { enc: '/repo/enc' } : {}).projectOf('/repo');
  const analysis = new Analysis(project);
  return { project, analysis, catalogs: createCatalogs(analysis) };
}
