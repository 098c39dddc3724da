import { type Binding, defineRule, type Place, type RuleContext } from '@pplint/linter/api';
import { reportFault } from '../catalog/support.ts';
import { awaitsCatalog, CODE_FILES } from './support.ts';

const RESERVED = new Set(['facts', 'trusted', 'server_facts']);
const SET_IN_RESOURCES = new Set(['title', 'name', 'module_name']);
/** The facts that every node has, and what Puppet sets beside them. */
const SET_AT_TOP = new Set([
  ...SET_IN_RESOURCES,
  ...'environment clientcert os kernel kernelrelease kernelversion networking memory processors identity'.split(' '),
  ...'path timezone virtual is_virtual ruby system_uptime facterversion puppetversion'.split(' '),
]);
const BRANCHES = new Set(['Block', 'Program', 'Entry']);

/** The earlier assignments from which every path leads on to this one. */
function leadingTo({ analysis, file }: RuleContext, { site, earlier }: Binding): readonly Binding[] {
  if (earlier.certain || earlier.bindings.length === 0) return earlier.bindings;
  const branch = analysis.ancestors(file, site).findLast(({ type }) => BRANCHES.has(type))!;
  return earlier.bindings.filter((other) => other.site.start >= branch.start);
}

/** An unconditional assignment at top scope in a main manifest that Puppet reads before this one. */
function inEarlierManifest({ analysis, project, file }: RuleContext, name: string): Place | undefined {
  const paths = project.mainManifests(file.path);
  for (const path of paths.slice(0, Math.max(0, paths.indexOf(file.path)))) {
    const other = project.text(path)?.text.includes(name) ? project.source(path) : undefined;
    const bindings = other && analysis.variables(other).scopes[0]!.bindings.get(name);
    const first = bindings?.find(({ site }) => other!.tree.statements.some((statement) => statement === site));
    if (first) return { path, start: first.variable.start, end: first.variable.end };
  }
  return undefined;
}

function check(context: RuleContext, binding: Binding): void {
  const { name, variable, scope, site, earlier } = binding;
  const { analysis, file, report } = context;
  const isInResource = scope.node.type === 'ClassDefinition' || scope.node.type === 'DefineDefinition';
  const isTopScope = scope.node.type === 'Program' && file.dialect === 'manifest';
  const isSetHere = isTopScope ? SET_AT_TOP.has(name) : isInResource && SET_IN_RESOURCES.has(name);
  const isPreset = RESERVED.has(name) ? file.dialect !== 'plan' : isSetHere;
  const elsewhere = isTopScope ? inEarlierManifest(context, name) : undefined;
  const first = leadingTo(context, binding).find((other) => analysis.reach(file, other.site) !== 'never');
  if (!isPreset && !first && !elsewhere) return;
  if (analysis.reachOfReassignment(file, binding) === 'never') return;
  if (isPreset)
    return report({
      at: variable,
      message: `'$${name}' is set by Puppet, and cannot be assigned`,
      help: 'use another name',
    });

  const isParameter = first?.site.type === 'Parameter';
  report({
    at: variable,
    message: isParameter ? `parameter '$${name}' cannot be assigned` : `'$${name}' is assigned twice`,
    help: 'a variable is assigned once in a scope, and a conditional is no scope: use another name',
    related: [{ at: first?.variable ?? elsewhere!, message: isParameter ? 'declared here' : 'first assigned here' }],
    awaitsCatalog: awaitsCatalog(context, site),
    unproven:
      first && !earlier.certain
        ? analysis.reach(file, first.site) !== 'certain'
        : analysis.reach(file, site, true) === 'never',
  });
}

export default defineRule({
  name: 'variable_reassignment',
  presets: ['recommended'],
  summary: 'A variable or parameter is assigned a second time in one scope.',
  why: 'The catalog does not compile: Puppet variables cannot change.',
  mayBeWrong: 'The second assignment may lie in a branch that no node takes.',
  bad: `$threads = 8\nif $facts['is_virtual'] { $threads = 2 }`,
  good: `$threads = if $facts['is_virtual'] { 2 } else { 8 }`,
  severity: 'error',
  files: CODE_FILES,
  create(context) {
    for (const binding of context.analysis.variables(context.file).bindings.values()) {
      if (binding.site.type === 'Assignment' && binding.site.operator === '=') check(context, binding);
    }
  },
  checkCatalog(context) {
    for (const fault of context.catalog.faults('reassignment')) {
      reportFault(context, fault, {
        message: `'$${fault.name}' is assigned twice`,
        help: 'a variable is assigned once in a scope, and a conditional is no scope: use another name',
        related: [{ at: fault.first, message: 'first assigned here' }],
      });
    }
  },
});
