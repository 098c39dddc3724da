import {
  defineRule,
  didYouMean,
  type HieraVariable,
  type Project,
  type Report,
  type TextContext,
} from '@pplint/linter/api';
import { reportFault } from '../catalog/support.ts';
import { hierarchyVariables, isSiteVariable, siteVariableNames } from '../shared/site-variables.ts';
import { EXAMPLE_CONFIG } from './layer.ts';

const TRUSTED = ['authenticated', 'certname', 'domain', 'extensions', 'external', 'hostname'];
const MIN_MISSPELT_LENGTH = 5;
const ESCAPE = "to keep it as text, write %{literal('%')}{…}";

type Fault = Pick<Report, 'message' | 'help'>;
type Written = ReturnType<Project['hiera']['interpolations']>[number];

/** Facter gains keys over time, so only a near miss of a known one counts. */
function misspeltKey(project: Project, { name, keys }: HieraVariable): string | undefined {
  if (name === 'fact' && keys.length > 0) return ['facts', ...keys].join('.');
  if (name === 'trusted')
    return keys[0] && !TRUSTED.includes(keys[0]) && didYouMean(keys[0], TRUSTED)
      ? `trusted.${didYouMean(keys[0], TRUSTED)}`
      : undefined;
  if (name !== 'facts' || keys.length < 2) return undefined;
  let fact = project.builtins().facts.get(keys[0]!);
  for (let index = 1; fact && index < keys.length; index++) {
    const child = fact.children.get(keys[index]!) ?? fact.children.get('*');
    const meant = child ? undefined : didYouMean(keys[index]!, fact.children.keys());
    if (meant) return [name, ...keys.with(index, meant)].join('.');
    fact = child;
  }
  return undefined;
}

/** Any name may be a fact or come from an ENC, so only a near miss of one that the site uses counts. */
function misspeltName(context: TextContext, { name }: HieraVariable): string | undefined {
  const { project } = context;
  if (name.length < MIN_MISSPELT_LENGTH || name.includes('::') || isSiteVariable(context, name)) return undefined;
  const inHierarchy = hierarchyVariables(project);
  if (inHierarchy.includes(name) || project.builtins().fact(name)) return undefined;
  const meant = didYouMean(name, [...siteVariableNames(context), ...inHierarchy]);
  return meant && !project.findFact(name) ? meant : undefined;
}

function variableFault(context: TextContext, variable: HieraVariable, written: string): Fault | undefined {
  const { project, kind, settings } = context;
  const isSpared = kind === 'hieraConfig' || settings.puppetVersion === 7;
  const outcome = isSpared ? 'Hiera replaces it with nothing' : 'a lookup that comes to it fails';
  if (!variable.isPlausible || variable.name.includes('-')) {
    const isSet = isSiteVariable(context, variable.name) || project.findFact(variable.name);
    return isSet ? undefined : { message: `${written} is no variable, so ${outcome}`, help: ESCAPE };
  }
  const meant = misspeltKey(project, variable) ?? misspeltName(context, variable);
  return meant ? { message: `nothing in sight sets ${written}`, help: `did you mean %{${meant}}?` } : undefined;
}

function faultOf(context: TextContext, { part, written, node }: Written): Fault | undefined {
  const { project, file, kind } = context;
  if (!part) return { message: 'this %{ is never closed, so it stays as text' };
  if (part.kind === 'variable') return variableFault(context, part.variable, written);
  // What Hiera refuses in hiera.yaml is a mistake of the configuration.
  if (part.kind === 'invalid') return kind === 'hieraData' || !part.fails ? { message: part.message } : undefined;
  if (kind !== 'hieraData') return undefined;
  if (project.hiera.entries(file.path)?.get(part.root)?.value.start === node.start)
    return { message: `'${part.root}' interpolates itself, which Hiera refuses` };
  if (project.hiera.layers(part.root).length > 0) return undefined;
  return { message: `no Hiera layer has the key '${part.key}', so this becomes an empty string` };
}

export default defineRule({
  name: 'hiera_interpolation',
  presets: ['recommended'],
  summary: 'A `%{…}` in Hiera is malformed, or names something that does not exist.',
  why: 'Hiera fails on some of these, and turns the others into an empty string without a word. It reads a value only when its key is looked up, so this is an error where the lookup of some node comes to it, and a warning elsewhere.',
  mayBeWrong:
    'A name that is close to a known one may be a fact of its own, and a value that no node looks up does no harm.',
  bad: { 'hiera.yaml': EXAMPLE_CONFIG, 'data/common.yaml': `servers: [a]\nntp::servers: "all %{alias('servers')}"\n` },
  good: { 'hiera.yaml': EXAMPLE_CONFIG, 'data/common.yaml': `servers: [a]\nntp::servers: "%{alias('servers')}"\n` },
  severity: 'error',
  files: ['hieraData', 'hieraConfig'],
  checkText(context) {
    for (const each of context.project.hiera.interpolations(context.file)) {
      const fault = faultOf(context, each);
      if (fault) context.report({ at: each.at, ...fault, unproven: true });
    }
  },
  checkCatalog(context) {
    const { catalog, project, settings } = context;
    for (const fault of catalog.faults('interpolation')) {
      const { isUnset, message, written, key, usedAt } = fault;
      const { path, start } = fault.at;
      const { at, part } = project.hiera
        .interpolations(project.text(path)!)
        .find((it) => it.node.start === start && it.written === written)!;
      if (isUnset && part?.kind === 'variable' && settings.topScopeVariables.includes(part.variable.name)) continue;
      const isMeantAsText = isUnset && part?.kind === 'variable' && !part.variable.isPlausible;
      reportFault(context, fault, {
        at: { path, ...at },
        message: `${message}, so the lookup of '${key}' fails`,
        help: isMeantAsText ? ESCAPE : undefined,
        related: [{ at: usedAt, message: 'looked up here' }],
        unproven: isUnset && settings.puppetVersion === 7,
      });
    }
  },
});
