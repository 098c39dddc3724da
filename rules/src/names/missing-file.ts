import {
  type Attribute,
  defineRule,
  type Expression,
  literalText,
  type Node,
  type Reference,
  type Resource,
  type ResourceBody,
  type RuleContext,
} from '@pplint/linter/api';
import { reportMissingBoltFiles } from '../bolt/files.ts';
import { reportMissingInCatalog } from '../catalog/computed-names.ts';
import { leadingText } from '../shared/words.ts';
import { reportBuiltNames } from './built-names.ts';
import { CALLING_FILES, describeMissingPath, literalReferences, reportIfReached, resourceAround } from './support.ts';

function alternativesOf({ site }: Reference): number {
  if (site.type === 'Attribute') return site.value.type === 'Array' ? site.value.elements.length : 1;
  return site.type === 'Call' ? site.arguments.length : Infinity;
}

/** As written, assigned, or by a parameter's default. */
function saysAbsent({ analysis, file }: RuleContext, value: Expression): boolean {
  const bindings = value.type === 'Variable' ? (analysis.variables(file).reads.get(value)?.bindings ?? []) : [];
  const values = bindings.map(({ site, value: assigned }) =>
    site.type === 'Parameter' ? site.defaultValue : assigned,
  );
  return (values.length > 0 ? values : [value]).every((each) => each && literalText(each) === 'absent');
}

/** The `ensure` of a body, or of the default body, or of resource defaults in the blocks around it. */
function ensureOf({ analysis, file }: RuleContext, resource: Resource, body: ResourceBody): Attribute | undefined {
  const defaults = analysis
    .ancestors(file, resource)
    .flatMap((node) => (node.type === 'Block' || node.type === 'Program' ? node.statements : []))
    .filter((node) => node.type === 'ResourceDefaults')
    .filter(({ resourceType }) => resourceType.type === 'TypeName' && resourceType.value === 'File');
  return [body, ...resource.bodies.filter(({ title }) => title.type === 'Default'), ...defaults.reverse()]
    .flatMap(({ attributes }) => attributes)
    .find(({ name }) => name.value === 'ensure');
}

/** `certain` if it is the source of a file that the agent must fetch; other takers may never use the address. */
function useOfSource(context: RuleContext, site: Node): 'certain' | 'likely' | 'none' {
  const { analysis, file } = context;
  const parent = analysis.ancestors(file, site).at(-1);
  const variable = parent?.type === 'Assignment' ? parent.left : undefined;
  if (variable?.type === 'Variable') {
    const takers = analysis
      .variables(file)
      .bindings.get(variable)!
      .reads.map((read) => analysis.ancestors(file, read).at(-1)!);
    const isUnused =
      takers.length > 0 && takers.every((it) => it.type === 'Attribute' && useOfSource(context, it) === 'none');
    return isUnused ? 'none' : 'likely';
  }
  const [resource, body] = site.type === 'Attribute' ? resourceAround(context, site) : [];
  if (resource?.type !== 'Resource' || body?.type !== 'ResourceBody') return 'likely';
  const ensure = ensureOf(context, resource, body);
  if (ensure && saysAbsent(context, ensure.value)) return 'none';
  const state = ensure ? literalText(ensure.value) : 'present';
  const isFile = literalText(resource.resourceType) === 'file' && resource.form === 'regular';
  const isFixed = state !== undefined && body.title.type !== 'Default';
  return isFile && isFixed && !context.analysis.isOverridden('file', 'source') ? 'certain' : 'likely';
}

/** A string that only begins an address, or stands beside others that may exist, proves nothing. */
function isWholeAddress({ analysis, file }: RuleContext, { node, name }: Reference): boolean {
  if (!/^\S+\/\S*[^\s._-]$/.test(name)) return false;
  const parent = analysis.ancestors(file, node).at(-1);
  return (
    parent?.type === 'Attribute' ||
    parent?.type === 'Entry' ||
    parent?.type === 'Parameter' ||
    parent?.type === 'Assignment'
  );
}

export default defineRule({
  name: 'missing_file',
  presets: ['recommended'],
  summary:
    'A `puppet:///modules/` source, or a file named in `file()`, `run_script()` or `upload_file()`, does not exist.',
  why: 'A missing source fails on the agent, on every run. A missing `file()` stops the catalog from compiling.',
  mayBeWrong: 'The file may be put there at deployment, or the address may go to code that never fetches it.',
  bad: {
    'modules/motd/files/motd': 'Welcome\n',
    'modules/motd/manifests/init.pp': `class motd { file { '/etc/motd': source => 'puppet:///modules/motd/files/motd' } }`,
  },
  good: {
    'modules/motd/files/motd': 'Welcome\n',
    'modules/motd/manifests/init.pp': `class motd { file { '/etc/motd': source => 'puppet:///modules/motd/motd' } }`,
  },
  severity: 'error',
  files: CALLING_FILES,
  onBrokenCode: true,
  create(context) {
    reportBuiltNames(context, 'file');
    reportMissingBoltFiles(context);
    const missing = literalReferences(context, 'file').filter(
      (reference) => reference.use !== 'test' && context.analysis.locate(reference).status === 'missing',
    );
    for (const reference of missing) {
      const { node, site, use } = reference;
      // Puppet takes the first that exists.
      const siblings = use === 'alternative' ? missing.filter((other) => other.site === site) : [reference];
      if (use === 'alternative' && (siblings[0] !== reference || siblings.length < alternativesOf(reference))) continue;
      if (site === node && !isWholeAddress(context, reference)) continue;
      const certainty = site.type === 'Call' || site.type === 'MethodCall' ? 'certain' : useOfSource(context, site);
      if (certainty === 'none') continue;
      reportIfReached(context, node, { ...describeMissingPath(context, reference), unproven: certainty === 'likely' });
    }
    return {
      Attribute({ name, value }) {
        if (name.value !== 'source' || !leadingText(value).startsWith('puppet://modules/')) return;
        const message = `the source '${leadingText(value)}' is on a server that is called 'modules'`;
        reportIfReached(context, value, { at: value, message, help: 'write three slashes', unproven: true });
      },
    };
  },
  checkCatalog: (context) => reportMissingInCatalog(context, 'missingFile'),
});
