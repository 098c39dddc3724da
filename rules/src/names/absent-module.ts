import { defineRule } from '@pplint/linter/api';
import { likelySlip } from './likely-slip.ts';
import { CODE_FILES } from './support.ts';

export default defineRule({
  name: 'absent_module',
  summary: 'Code uses a module that is not installed.',
  why: 'Nothing that it defines can be checked. It is no finding: a check counts such modules in its last line, and `pplint doctor` lists them.',
  bad: { Puppetfile: `mod 'puppetlabs-ntp', '10.1.0'\n`, 'manifests/site.pp': 'include ntp' },
  good: { 'modules/ntp/manifests/init.pp': 'class ntp { }', 'manifests/site.pp': 'include ntp' },
  severity: 'info',
  files: CODE_FILES,
  onBrokenCode: true,
  create(context) {
    const { analysis, file, project, report } = context;
    const absent = new Set<string>();
    for (const reference of analysis.references(file)) {
      if (reference.computed || reference.owner || reference.use === 'test' || reference.kind === 'variable') continue;
      const found = analysis.locate(reference);
      const module = found.status === 'unknown' ? found.absentModule : undefined;
      if (module === undefined || absent.has(module) || likelySlip(context, reference)) continue;
      // A type such as `file_line` comes from a module of some other name.
      const namesModule = reference.kind === 'class' || /::|\//.test(reference.name);
      if (!namesModule && !project.moduleStatuses().has(module)) continue;
      absent.add(module);
      report({ at: reference, message: `module '${module}' is not installed` });
    }
  },
});
