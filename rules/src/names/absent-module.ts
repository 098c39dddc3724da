import { type Analysis, type BlindSpot, defineRule, type Project, type Reference } from '@pplint/linter/api';
import { UNSEEN_MODULES } from '../shared/caveats.ts';
import { likelySlip } from './likely-slip.ts';
import { TYPED_FILES } from './support.ts';

/** The user's own Puppet code gets findings, and a file that is only handed on may hold anything. */
function whyUnread(
  project: Project,
  { kind }: Reference,
  found: ReturnType<Analysis['locate']>,
): BlindSpot | undefined {
  if (found.status === 'unknown')
    return found.brokenFile === undefined ? undefined : project.whyUnread(found.brokenFile);
  const path =
    found.status === 'found' && kind !== 'file' && kind !== 'boltFile' && kind !== 'task'
      ? found.value[0]?.path
      : undefined;
  if (path === undefined) return undefined;
  return !/\.e?pp$/.test(path) || project.isThirdParty(path) ? project.whyUnread(path) : undefined;
}

export default defineRule({
  name: 'absent_module',
  presets: ['recommended'],
  summary: 'Code uses a module that is not installed.',
  why: 'Nothing that it defines can be checked. It is no finding: a check counts such modules in its last line, and `pplint doctor` lists them.',
  mayBeWrong: UNSEEN_MODULES,
  bad: { Puppetfile: `mod 'puppetlabs-ntp', '10.1.0'\n`, 'manifests/site.pp': 'include ntp' },
  good: { 'modules/ntp/manifests/init.pp': 'class ntp { }', 'manifests/site.pp': 'include ntp' },
  severity: 'info',
  files: TYPED_FILES,
  onBrokenCode: true,
  create(context) {
    const { analysis, file, project, report, couldNotCheck } = context;
    const absent = new Set<string>();
    for (const reference of analysis.references(file)) {
      if (reference.computed || reference.owner || reference.use === 'test' || reference.kind === 'variable') continue;
      const found = analysis.locate(reference);
      const unread = whyUnread(project, reference, found);
      if (unread) couldNotCheck(unread);
      const module = found.status === 'unknown' ? found.absentModule : undefined;
      if (module === undefined || absent.has(module) || likelySlip(context, reference)) continue;
      // A type such as `file_line` comes from a module of some other name.
      const namesModule = /^(?:class|task|plan)$/.test(reference.kind) || /::|\//.test(reference.name);
      if (!namesModule && !project.moduleStatuses().has(module)) continue;
      absent.add(module);
      report({ at: reference, message: `module '${module}' is not installed` });
    }
  },
});
