import { defineRule } from '@pplint/linter/api';
import { exampleMetadata } from './example.ts';

const NTP = { 'modules/ntp/metadata.json': exampleMetadata('ntp', { 'puppetlabs/stdlib': '>= 9.0.0' }) };

export default defineRule({
  name: 'missing_dependency',
  presets: ['recommended'],
  category: 'fault',
  summary: "A module's `metadata.json` needs a module that the Puppetfile does not list.",
  why: 'r10k and Code Manager install only what the Puppetfile lists, and not what those modules need in turn.',
  mayBeWrong: 'The module may be needed only on systems or with settings that you do not have.',
  bad: { ...NTP, Puppetfile: "mod 'example-ntp', '1.0.0'\n" },
  good: { ...NTP, Puppetfile: "mod 'example-ntp', '1.0.0'\nmod 'puppetlabs-stdlib', '9.6.0'\n" },
  files: ['puppetfile', 'metadata'],
  checkText({ file, project, report }) {
    const puppetfile = project.kind === 'environment' ? project.puppetfile() : undefined;
    if (!puppetfile?.complete || puppetfile.resolvesDependencies) return;
    if (project.modulepath().some((folder) => !folder.startsWith(`${project.root}/`))) return;
    const statuses = project.moduleStatuses();
    for (const { name, declaration, installed, isInAgent, requiredBy } of statuses.values()) {
      if (declaration || isInAgent || installed) continue;
      for (const { dependant, dependency } of requiredBy) {
        const at = statuses.get(dependant)?.declaration ?? dependency;
        if (at.path !== file.path) continue;
        report({
          at,
          message: `${dependant} needs module ${name}, which the Puppetfile does not list`,
          related: at === dependency ? [] : [{ at: dependency, message: 'it is asked for here' }],
          help: `add mod '${dependency.owner ?? 'OWNER'}-${name}'${dependency.requirement ? ` with a version in ${dependency.requirement.value}` : ''}`,
        });
      }
    }
  },
});
