import { defineProjectQuery, FileQuery, type Project } from '@pplint/project';

const USES_HIERA = new FileQuery({ name: 'uses Hiera', about: () => (text) => /hiera|\blookup\b/i.test(text) });

const noSignOfUse = defineProjectQuery('no sign of Hiera', (project) => {
  const modules = project.modules().filter(({ directory }) => !project.isThirdParty(directory));
  const paths = [...project.mainManifests(), ...modules.flatMap((module) => project.manifestsOf(module))];
  const puppetfile = project.puppetfile()?.path;
  return USES_HIERA.find(project, '', puppetfile ? [puppetfile, ...paths] : paths, 1).length === 0;
});

/** The server could have Hiera data, but the site has none, and neither its code nor its Puppetfile speaks of any. */
export function seemsToUseNoHiera(project: Project): boolean {
  const { hiera } = project;
  if (hiera.config() || hiera.directories().length > 0 || project.mainManifests().length === 0) return false;
  return hiera.layers('any').length > 0 && noSignOfUse(project, '');
}
