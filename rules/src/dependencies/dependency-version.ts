import { defineRule } from '@pplint/linter/api';
import { exampleMetadata } from './example.ts';

const PROFILE = {
  'site/profile/metadata.json': exampleMetadata('profile', { 'puppetlabs/stdlib': '>= 9.0.0 < 10.0.0' }),
};

export default defineRule({
  name: 'dependency_version',
  presets: ['recommended'],
  category: 'fault',
  summary: 'The pinned or installed version of a module is outside the range that another module asks for.',
  why: 'Puppet does not check the range. The dependant then calls functions or passes parameters that this version may not have.',
  mayBeWrong: 'Authors often leave an upper bound behind, and the module then works with the newer version.',
  bad: { ...PROFILE, Puppetfile: "mod 'puppetlabs-stdlib', '8.6.0'\n" },
  good: { ...PROFILE, Puppetfile: "mod 'puppetlabs-stdlib', '9.6.0'\n" },
  files: ['puppetfile', 'metadata'],
  checkText({ file, project, report }) {
    for (const { name, declaration, version, requiredBy } of project.moduleStatuses().values()) {
      const unmet = requiredBy.filter(({ met }) => met === false);
      // A pin is reported where it can be changed, and anything else where it is asked for.
      if (declaration?.path === file.path && unmet.length > 0) {
        const [first, ...others] = unmet.map(({ dependant, dependency }) => ({
          dependant,
          range: dependency.requirement!,
        }));
        report({
          at: declaration.version ?? declaration.ref ?? declaration,
          message: `${name} is at ${version}, but ${first!.dependant} needs ${first!.range.value}${others.length > 0 ? `, and ${others.length} more need another version` : ''}`,
          related: [first!, ...others].map(({ dependant, range }) => ({
            at: range,
            message: `${dependant} asks for this`,
          })),
        });
      }
      for (const { dependency } of declaration ? [] : unmet) {
        if (dependency.path !== file.path) continue;
        report({
          at: dependency.requirement!,
          message: `${name} ${version} is installed, which is outside ${dependency.requirement!.value}`,
        });
      }
    }
  },
});
