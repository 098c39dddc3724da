import { Analysis } from '@pplint/analysis';
import { Inputs, MemoryHost, Workspace } from '@pplint/project';
import { createCatalogs } from '../index.ts';

/** A control repo in memory. A string stands for its main manifest. */
export function openSite(files, options = {}) {
  const texts = { 'environment.conf': '', ...(typeof files === 'string' ? { 'manifests/site.pp': files } : files) };
  const host = new MemoryHost(Object.fromEntries(Object.entries(texts).map(([path, text]) => [`/repo/${path}`, text])));
  return createCatalogs(new Analysis(new Workspace(new Inputs(host)).projectOf('/repo')), options);
}

export function catalogOf(files, name = 'default', options = {}) {
  const catalogs = openSite(files);
  return catalogs.evaluate(catalogs.findEntryPoint(name), options);
}
