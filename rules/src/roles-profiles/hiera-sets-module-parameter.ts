import { defineRule, layerModules, layerOf, type Project } from '@pplint/linter/api';
import { moduleNameOf } from './layers.ts';

/** Of a module that is declared but not installed, the key's shape is all that we have. */
function isClassParameter(project: Project, owner: string, parameter: string): boolean {
  const found = project.findClass(owner);
  if (found.status !== 'found') return project.absentModules().some(({ name }) => name === moduleNameOf(owner));
  return found.value.node.parameters?.items.some(({ variable }) => variable.name === parameter) ?? false;
}

const repo = {
  'hiera.yaml': 'version: 5\nhierarchy:\n  - name: Common\n    path: common.yaml',
  'site/ntp/manifests/init.pp': 'class ntp ($servers = []) {}',
};

export default defineRule({
  name: 'hiera_sets_module_parameter',
  summary: "The environment's Hiera data sets a parameter of a class that is no profile.",
  why: 'The profile then no longer shows how the module is set up, and an upgrade of the module breaks the data.',
  bad: { ...repo, 'data/common.yaml': 'ntp::servers: [ntp.example.com]' },
  good: { ...repo, 'data/common.yaml': 'profile::time::servers: [ntp.example.com]' },
  options: layerModules,
  files: ['hieraData'],
  checkText({ file, module, options, project, report }) {
    if (module()) return;
    for (const { name, key } of project.hiera.entries(file.path)?.values() ?? []) {
      const [, owner, parameter] = /^(\w+(?:::\w+)*)::(\w+)$/.exec(name) ?? [];
      if (!owner || !parameter || layerOf(owner, options) === 'profile' || !isClassParameter(project, owner, parameter))
        continue;
      report({
        at: key,
        message: `${name} sets a parameter of ${owner}, which is no profile`,
        help: 'give a profile this parameter, and pass it on',
      });
    }
  },
});
