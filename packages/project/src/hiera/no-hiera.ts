import { FileQuery } from '../queries/file-query.ts';
import { defineProjectQuery } from '../queries/project-query.ts';

const USES_HIERA = new FileQuery({ name: 'uses Hiera', about: () => (text) => /hiera|\blookup\b/i.test(text) });

/** Neither the site's own code nor its Puppetfile speaks of Hiera. */
export const noSignOfHiera = defineProjectQuery('no sign of Hiera', (project) => {
  const modules = project.modules().filter(({ directory }) => !project.isThirdParty(directory));
  const paths = [...project.mainManifests(), ...modules.flatMap((module) => project.manifestsOf(module))];
  const puppetfile = project.puppetfile()?.path;
  return USES_HIERA.find(project, '', puppetfile ? [puppetfile, ...paths] : paths, 1).length === 0;
});
