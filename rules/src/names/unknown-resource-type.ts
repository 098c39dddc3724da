import { argumentsOf, calledName, defineRule, type Node, type RuleContext } from '@pplint/linter/api';
import { reportMissingInCatalog } from '../catalog/computed-names.ts';
import { UNSEEN_MODULES } from '../shared/caveats.ts';
import { reportMissingNames } from './missing-names.ts';
import { CALLING_FILES } from './support.ts';

/** `create_resources` does not look for the type until it has a resource to make. */
function mayCreateNothing({ analysis, file }: RuleContext, site: Node): boolean {
  if ((site.type !== 'Call' && site.type !== 'MethodCall') || !calledName(site)?.endsWith('_resources')) return false;
  const instances = argumentsOf(site)[1];
  const type = instances && analysis.typeOf(file, instances);
  return type?.kind !== 'struct' || type.members.every((member) => member.optional);
}

export default defineRule({
  name: 'unknown_resource_type',
  presets: ['recommended'],
  summary: 'A resource type is neither built in, nor a defined type, nor written in Ruby by a module.',
  why: 'The catalog does not compile. While some module is not installed, a name that it could supply is not reported, unless it is a slip away from a built-in one.',
  mayBeWrong: UNSEEN_MODULES,
  bad: `pakage { 'curl': ensure => installed }`,
  good: `package { 'curl': ensure => installed }`,
  severity: 'error',
  files: CALLING_FILES,
  onBrokenCode: true,
  create: (context) =>
    reportMissingNames(context, 'resourceType', (reference) => {
      const { name, use, site } = reference;
      const { analysis, project } = context;
      const mayBeDataType =
        use === 'reference' && analysis.locate({ kind: 'dataType', name }).status !== analysis.locate(reference).status;
      if (mayBeDataType) return undefined;
      const isClass = project.findClass(name).status === 'found';
      const asClass = use === 'declare' ? `class { '${name}': }` : `Class['${name}']`;
      return {
        message: `resource type '${name}' does not exist`,
        help: isClass ? `it is a class: write ${asClass}` : undefined,
        unproven: mayCreateNothing(context, site),
      };
    }),
  checkCatalog: (context) => reportMissingInCatalog(context, 'unknownType'),
});
