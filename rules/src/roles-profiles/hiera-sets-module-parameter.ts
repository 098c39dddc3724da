import { defineRule, isSiteModule, layerIn, layerModules, profileNamespaces, type Project } from '@pplint/linter/api';
import { moduleNameOf } from './layers.ts';

/** A published module is made to be set up from Hiera, and its parameters are a promise. */
function isParameterOfOwnClass(project: Project, owner: string, parameter: string): boolean {
  const module = project.module(moduleNameOf(owner));
  const found = module && isSiteModule(project, module) ? project.findClass(owner) : undefined;
  if (found?.status !== 'found') return false;
  return found.value.node.parameters?.items.some(({ variable }) => variable.name === parameter) ?? false;
}

const repo = {
  'hiera.yaml': 'version: 5\nhierarchy:\n  - name: Common\n    path: common.yaml',
  'site/profile/manifests/time.pp': `class profile::time ($servers) { class { 'ntp': servers => $servers } }`,
  'site/ntp/manifests/init.pp': 'class ntp ($servers = []) {}',
};

export default defineRule({
  name: 'hiera_sets_module_parameter',
  presets: ['roles-profiles'],
  summary: "The environment's Hiera data sets a parameter of one of the site's own classes that is no profile.",
  why: 'The profile then no longer shows how the module is set up. A published module, which has a `metadata.json` or comes from the Puppetfile, is left alone, and so is a site without profiles.',
  mayBeWrong: 'A team may choose to set up its own modules from Hiera, as it does those of the Forge.',
  bad: { ...repo, 'data/common.yaml': 'ntp::servers: [ntp.example.com]' },
  good: { ...repo, 'data/common.yaml': 'profile::time::servers: [ntp.example.com]' },
  options: layerModules,
  files: ['hieraData'],
  checkText({ file, module, options, project, report }) {
    if (module() || profileNamespaces(project, options).length === 0) return;
    for (const { name, key } of project.hiera.entries(file.path)?.values() ?? []) {
      const [, owner, parameter] = /^(\w+(?:::\w+)*)::(\w+)$/.exec(name) ?? [];
      if (!owner || !parameter || !isParameterOfOwnClass(project, owner, parameter)) continue;
      if (layerIn(project, owner, options) === 'profile') continue;
      report({
        at: key,
        message: `${name} sets a parameter of ${owner}, which is no profile`,
        help: 'give a profile this parameter, and pass it on',
      });
    }
  },
});
