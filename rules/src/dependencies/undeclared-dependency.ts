import { defineRule, type Module, type Project, type Reference } from '@pplint/linter/api';
import { likelySlip } from '../names/likely-slip.ts';

/** Package repositories apply to one platform each, so modules leave them out of their metadata on purpose. */
const CUSTOMARILY_OPTIONAL = /^(?:apt|yum|epel|zypprepo|chocolatey)$/;
/** Puppet Enterprise has these on the base modulepath. */
const IN_PUPPET_ENTERPRISE = /^(?:pe_\w+|puppet_enterprise)$/;
const CONDITIONAL = /^(?:If|Unless|Case|Selector|Lambda)$/;

function moduleUsedBy({ kind, name, computed, use }: Reference): string | undefined {
  if (use === 'test' || use === 'alternative' || use === 'reference' || use === 'collect') return undefined;
  if (kind === 'template' || kind === 'file') return /^([a-z]\w*)\//.exec(name)?.[1];
  if (kind === 'class' && !computed && use !== 'read') return name.split('::')[0];
  return /^(?:resourceType|function|dataType)$/.test(kind) ? /^(\w+)::/.exec(name)?.[1] : undefined;
}

function isMissingFromPuppetfile(project: Project, name: string): boolean {
  const installed = project.module(name);
  if (installed && !project.isThirdParty(installed.directory)) return false;
  const puppetfile = project.puppetfile();
  if (!puppetfile?.complete || puppetfile.resolvesDependencies || IN_PUPPET_ENTERPRISE.test(name)) return false;
  const status = project.moduleStatuses().get(name);
  if (status?.declaration || status?.isInAgent) return false;
  if (installed) return installed.directory.startsWith(`${puppetfile.moduleDirectory}/`);
  // Its place is taken, by a submodule or a link.
  if (project.absentModules().some((absent) => absent.name === name && absent.declaredIn.endsWith(`/${name}`)))
    return false;
  // In a site that is whole, the name itself is reported as unknown.
  return (
    project.whyIncomplete() !== undefined &&
    project.modulepath().every((folder) => folder.startsWith(`${project.root}/`))
  );
}

function isMissingFromMetadata(project: Project, user: Module, name: string): boolean {
  if (!project.metadata(user)?.readable || CUSTOMARILY_OPTIONAL.test(name)) return false;
  const needed = new Set([user.name]);
  for (const each of needed) {
    const module = project.module(each);
    for (const dependency of (module && project.metadata(module)?.dependencies) ?? [])
      needed.add(dependency.name.toLowerCase());
  }
  // An optional dependency is listed for the tests alone.
  const fixtures = project.text(`${user.directory}/.fixtures.yml`)?.text ?? '';
  return !needed.has(name) && !fixtures.split(/\W+/).includes(name);
}

export default defineRule({
  name: 'undeclared_dependency',
  presets: ['recommended'],
  category: 'fault',
  summary: 'Code uses a module that the Puppetfile, or the `metadata.json` of a module on its own, does not list.',
  why: 'It works where the module happens to be installed, and fails after a clean deployment.',
  mayBeWrong: 'The module may reach the server in another way, as on the base modulepath.',
  bad: {
    Puppetfile: "mod 'puppetlabs-stdlib', '9.6.0'\n",
    'site/profile/manifests/web.pp': 'class profile::web { include nginx }\n',
  },
  good: {
    Puppetfile: "mod 'puppet-nginx', '6.0.1'\n",
    'site/profile/manifests/web.pp': 'class profile::web { include nginx }\n',
  },
  files: ['manifest'],
  create(context) {
    const { file, project, analysis, module, report } = context;
    const user = module();
    const isAlone = project.kind === 'module' && user?.directory === project.root;
    if (isAlone ? !project.metadata(user) : project.kind !== 'environment' || !project.puppetfile()) return;
    if (!project.autoloadName(file.path) && !project.mainManifests().includes(file.path)) return;
    const seen = new Set([user?.name, 'environment', 'settings']);
    for (const reference of analysis.references(file)) {
      const name = moduleUsedBy(reference);
      if (!name || seen.has(name)) continue;
      // The main manifest can define any name.
      const isElsewhere =
        !project.module(name) &&
        reference.kind !== 'template' &&
        reference.kind !== 'file' &&
        analysis.locate(reference).status === 'found';
      if (isElsewhere || analysis.reach(file, reference.node) === 'never') continue;
      if (context.isOn('unknown_class') && likelySlip(context, reference)) continue;
      // A module that is needed only on some platforms, or with some settings, is an optional dependency.
      if (isAlone && analysis.ancestors(file, reference.node).some(({ type }) => CONDITIONAL.test(type))) continue;
      seen.add(name);
      if (!(isAlone ? isMissingFromMetadata(project, user, name) : isMissingFromPuppetfile(project, name))) continue;
      const list = isAlone ? 'metadata.json' : 'the Puppetfile';
      report({
        at: reference,
        message: `module ${name} is used here${reference.name === name || reference.computed ? '' : ` for '${reference.name}'`}, but ${list} does not list it`,
        help: `add it to ${list}, or check the spelling`,
      });
    }
  },
});
