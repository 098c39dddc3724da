import { defineRule, type Place } from '@pplint/linter/api';

export default defineRule({
  name: 'duplicate_module',
  presets: ['recommended'],
  summary: 'A Puppetfile or `metadata.json` lists a module twice.',
  why: 'Modules are installed by name, whoever the owner is, so only one can exist. r10k refuses such a Puppetfile.',
  mayBeWrong: 'A Puppetfile with conditions may install only one of the two, so that is a warning.',
  bad: { Puppetfile: "mod 'puppet-systemd', '7.1.0'\nmod 'camptocamp-systemd', '3.0.0'\n" },
  good: { Puppetfile: "mod 'puppet-systemd', '7.1.0'\n" },
  severity: 'error',
  files: ['puppetfile', 'metadata'],
  checkText({ file, kind, project, module, report }) {
    const puppetfile = kind === 'puppetfile' ? project.puppetfile(file.path) : undefined;
    const listed = puppetfile?.modules ?? (module() && project.metadata(module()!)?.dependencies) ?? [];
    const seen = new Map<string, Place>();
    for (const entry of listed) {
      const first = seen.get(entry.name);
      if (!first) seen.set(entry.name, entry);
      else {
        report({
          at: entry,
          message: `module ${entry.name} is listed twice`,
          related: [{ at: first, message: 'first listed here' }],
          help: 'keep one of them',
          unproven: !puppetfile?.complete || puppetfile.resolvesDependencies,
        });
      }
    }
  },
});
