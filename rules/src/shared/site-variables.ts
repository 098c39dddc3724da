import { type Analysis, perObject, type Project, type SourceFile, type TextContext } from '@pplint/linter/api';

interface SiteVariables {
  readonly topScope: ReadonlySet<string>;
  readonly nodeScope: ReadonlySet<string>;
}

function namesBound(
  analysis: Analysis,
  files: readonly SourceFile[],
  scopeType: 'Program' | 'NodeDefinition',
): string[] {
  return files
    .flatMap((file) => analysis.variables(file).scopes)
    .filter((scope) => scope.node.type === scopeType)
    .flatMap((scope) => [...scope.bindings.keys()]);
}

function readSiteVariables(analysis: Analysis): SiteVariables {
  const { project } = analysis;
  const files = project.mainManifests().flatMap((path) => project.source(path) ?? []);
  const fromEnc = project.encNodes().flatMap((node) => [...node.parameters.keys()]);
  return {
    topScope: new Set([...namesBound(analysis, files, 'Program'), ...fromEnc]),
    nodeScope: new Set(namesBound(analysis, files, 'NodeDefinition')),
  };
}

const lazyVariables = perObject((analysis: Analysis) =>
  analysis.project.inputs.lazy(() => readSiteVariables(analysis)),
);

/** Whether the settings, the main manifest or the ENC give `$::name` or `$name` its value, so that it is no fact. */
export function isSiteVariable(
  { analysis, settings }: Pick<TextContext, 'analysis' | 'settings'>,
  written: string,
): boolean {
  const isTopScope = written.startsWith('::');
  const name = isTopScope ? written.slice(2) : written;
  if (settings.topScopeVariables.includes(name)) return true;
  const { topScope, nodeScope } = lazyVariables(analysis)();
  return topScope.has(name) || (!isTopScope && nodeScope.has(name));
}

/** As a site's variable, or as a fact. */
export const isSetBySite = (context: Pick<TextContext, 'analysis' | 'settings'>, name: string): boolean =>
  isSiteVariable(context, name) || context.analysis.project.findFact(name) !== undefined;

/** Such as `ip4` and `ip6`, neither of which is a slip for the other. */
export const differOnlyInDigits = (a: string, b: string): boolean =>
  a.replaceAll(/\d/g, '') === b.replaceAll(/\d/g, '');

export function siteVariableNames({ analysis, settings }: TextContext): string[] {
  const { topScope, nodeScope } = lazyVariables(analysis)();
  return [...settings.topScopeVariables, ...topScope, ...nodeScope];
}

/** The variables in the paths of the environment's hierarchy. */
export const hierarchyVariables = (project: Project): string[] =>
  (project.hiera.config()?.levels ?? [])
    .flatMap(({ paths }) => paths.flatMap(({ template }) => template))
    .flatMap((part) => (typeof part !== 'string' && part.kind === 'variable' ? part.variable.name : []));

/** For a manifest that is run on its own, as by `puppet apply`. */
export function isAssignedAtTopOf(analysis: Analysis, file: SourceFile, name: string): boolean {
  if (file.dialect === 'epp' || file.tree.statements.every(({ type }) => type.endsWith('Definition'))) return false;
  return analysis.variables(file).scopes.some((scope) => scope.node === file.tree && scope.bindings.has(name));
}
